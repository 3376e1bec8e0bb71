"""The HTML cards around an article: the verdict, the event record and the tuples."""

from collections.abc import Mapping

from micnn.highlight import ROLE_NAMES, anchor_prefix, escape, percent, sentence_at
from micnn.languages import LANGUAGES
from micnn.records import Analysis, EventValue

_CLOSE_CALL = 0.15
_CLASSES_SHOWN = 3
_FEW_ARTICLES = 100
_VALUES_SHOWN = 4
_TUPLES_SHOWN = 300


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _bar(probability: float, threshold: float | None = None) -> str:
    tick = "" if threshold is None else f'<u style="left:{threshold:.1%}" title="Threshold {threshold:.0%}"></u>'
    return f'<span class="micnn-bar"><b style="width:{probability:.1%}"></b>{tick}</span>'


def _class_card(title: str, probabilities: dict[str, float], support: Mapping[str, int]) -> str:
    likeliest = sorted(probabilities, key=probabilities.__getitem__, reverse=True)[:_CLASSES_SHOWN]
    rows = "".join(
        f"<li><span>{escape(name)}</span>{_bar(probabilities[name])}{escape(percent(probabilities[name]))}</li>"
        for name in likeliest
    )
    rare = "".join(
        f"<p>{escape(name)} was learned from only {_count(support[name], 'article')}.</p>"
        for name in likeliest
        if support.get(name, _FEW_ARTICLES) < _FEW_ARTICLES
    )
    return f'<div class="micnn-classes"><small>{title}</small><ol>{rows}</ol>{rare}</div>'


def verdict_html(analysis: Analysis, threshold: float, support: Mapping[str, Mapping[str, int]]) -> str:
    """Write the verdict, population and type. `support` counts the training articles of each coding's classes."""
    probability, planned = analysis["probability"] or 0.0, analysis["planned_probability"]
    if analysis["is_protest"]:
        kind, sign, words = "protest", "✓", "Reports a protest"
    elif planned is not None and planned >= 0.5:
        kind, sign, words = "planned", "→", "Announces a planned protest"
    else:
        kind, sign, words = "none", "✕", "Reports no protest"
    sentences = analysis["sentences"]
    facts = [LANGUAGES[analysis["language"] or ""], _count(len(sentences), "sentence")]
    if analysis["is_protest"]:
        facts.append(f"{sum(sentence['key'] for sentence in sentences):,} key")
    if abs(probability - threshold) < _CLOSE_CALL:
        facts.append("<b>a close call: read it</b>")
    meters = [("Protest reported", probability, threshold), ("Protest planned", planned, None)]
    figures = "".join(
        f'<div class="micnn-meter"><small>{name}</small><b>{escape(percent(value))}</b>{_bar(value, tick)}</div>'
        for name, value, tick in meters
        if value is not None
    )
    codings = (
        ("Who protests", analysis["population_probabilities"], support.get("population", {})),
        ("About what", analysis["event_type_probabilities"], support.get("event_type", {})),
    )
    classes = "".join(_class_card(*coding) for coding in codings if coding[1])
    return (
        f'<section class="micnn-verdict micnn-is-{kind}"><header><span class="micnn-sign" aria-hidden="true">{sign}'
        f'</span><div class="micnn-words"><strong>{words}</strong><small>{" · ".join(facts)}</small></div>{figures}'
        f"</header>{classes}</section>"
    )


def _event_value(analysis: Analysis, prefix: str, role: str, value: EventValue) -> str:
    number, words = sentence_at(analysis, value["start"]) + 1, escape(value["text"])
    normal = f"{value['value']:,}" if isinstance(value["value"], int) else value["value"]
    if normal and role == "demands":
        # Without its stance first, a demand against a reform would read as one for it.
        words = f"<small>{escape(normal)}</small> {words}"
    elif normal and normal.casefold() not in value["text"].casefold():
        words = f"{words} <small>{escape(normal)}</small>"
    return f'<a href="#{prefix}{number}" title="Go to sentence {number}">{words}</a>'


def event_card_html(analysis: Analysis) -> str:
    """Write who did what, where, when and why. Each value links to its sentence; an unknown stays empty."""
    prefix, cells = anchor_prefix(analysis), []
    for role, (name, tag) in ROLE_NAMES.items():
        shown = [_event_value(analysis, prefix, role, value) for value in analysis["event"].get(role, [])]
        if len(rest := shown[_VALUES_SHOWN:]) > 1:
            shown[_VALUES_SHOWN:] = [f"<details><summary>{len(rest):,} more</summary>{''.join(rest)}</details>"]
        label = f"<dt>{name} <small>{tag}</small></dt>"
        cells.append(f'<div class="micnn-{role}">{label}<dd>{"".join(shown) or "<i>–</i>"}</dd></div>')
    return f'<dl class="micnn-event" translate="no">{"".join(cells)}</dl>'


def tuples_html(analysis: Analysis) -> str:
    """Write the tuples as a table, each under the sentence that it comes from."""
    prefix, tuples, rows, previous = anchor_prefix(analysis), analysis["tuples"], [], None
    for found in tuples[:_TUPLES_SHOWN]:
        if found["sentence"] != previous:
            previous, sentence = found["sentence"], analysis["sentences"][found["sentence"]]
            badge = f'<span class="{"micnn-number" if sentence["key"] else "micnn-plain"}">{previous + 1}</span>'
            link = f'<a href="#{prefix}{previous + 1}">{badge}{escape(sentence["text"][:500])}</a>'
            rows.append(f'<tr class="micnn-source"><td colspan="3">{link}</td></tr>')
        cells = "".join(f"<td>{escape(part)}</td>" for part in (found["arg1"], found["relation"], found["arg2"]))
        rows.append(f'<tr class="micnn-tuple">{cells}</tr>')
    if len(tuples) > _TUPLES_SHOWN:
        rows.append(f'<tr><td colspan="3">The CSV has the other {len(tuples) - _TUPLES_SHOWN:,}.</td></tr>')
    head = "<tr><th>Who or what</th><th>Did</th><th>To whom, what or where</th></tr>"
    return f'<div class="micnn-tuples" translate="no"><table>{head}{"".join(rows)}</table></div>'
