import sys

TEXTS = [
    "$5 and $10 <b>bold</b> *stars* _under_ `code` ~~gone~~ &amp; C:\\news\\_old",
    ":smile: :+1: :material/home: :red[red] :streamlit: a -> b <- c -- d >= e <= f ~= g",
    "# ![](x.png) [link](y) http://127.0.0.1/a www.a.invalid name@a.invalid",
    "1. first",
]
PAGE = f"""
import streamlit as st
from micnn.ui.literal import literal
for text in {TEXTS!r}:
    st.caption(literal(text))
    st.button(literal(text))
"""


def test_literal_text_survives_markdown(start_server, open_page, tmp_path):
    (tmp_path / "page.py").write_text(PAGE)
    private = ["--server.address=127.0.0.1", "--server.headless=true", "--browser.gatherUsageStats=false"]
    command = [sys.executable, "-m", "streamlit", "run", str(tmp_path / "page.py"), *private, "--server.port"]
    main = open_page(server=start_server(command=command)).get_by_test_id("stMain")
    for shown in (main.get_by_test_id("stCaptionContainer"), main.get_by_role("button")):
        assert [text.replace("\u2060", "") for text in shown.all_inner_texts()] == TEXTS
    assert main.locator("a, img").count() == 0
