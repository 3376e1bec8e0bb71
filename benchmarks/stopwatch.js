// `answered` resolves to the milliseconds from the next press until a change in the text of `selector` is painted.
selector => {
  const output = () => [...document.querySelectorAll(selector)].map(node => node.textContent).join();
  const before = output();
  let pressed;
  for (const press of ["pointerdown", "keydown"]) {
    addEventListener(press, event => (pressed ??= event.timeStamp), { capture: true, once: true });
  }
  window.answered = new Promise((resolve, reject) => {
    setTimeout(reject, 60000, new Error(`The press changed nothing in ${selector}`));
    new MutationObserver((_, observer) => {
      if (pressed && output() && output() !== before) {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
      }
    }).observe(document.body, { childList: true, characterData: true, subtree: true });
  });
}
