"""The dashboard's menu. Start it with `micnn dashboard` or `streamlit run dashboard.py`."""

import streamlit as st

from micnn.ui.frame import page_frame, set_look
from micnn.ui.server import MIDDLEWARE, open_browser


def navigate() -> None:
    menu = {
        "": [
            st.Page("pages/analyze.py", title="Analyze", icon=":material/ink_highlighter:", default=True),
            st.Page("pages/import_articles.py", title="Import articles", icon=":material/upload_file:"),
            st.Page("pages/collection.py", title="Collection", icon=":material/folder_open:"),
            st.Page("pages/review.py", title="Review", icon=":material/fact_check:"),
        ],
        "Explore the language": [
            st.Page("pages/terms.py", title="Terms", icon=":material/match_word:"),
            st.Page("pages/subevents.py", title="Subevents", icon=":material/account_tree:"),
        ],
        "Study the model": [
            st.Page("pages/evaluation.py", title="Evaluation", icon=":material/leaderboard:"),
            st.Page("pages/probabilities.py", title="Probabilities", icon=":material/percent:"),
            st.Page("pages/model.py", title="Your model", icon=":material/model_training:"),
        ],
    }
    set_look()
    # Streamlit draws every link in sight again at each click, and tables and articles need the width.
    page = st.navigation(menu, position="top")
    with page_frame(page.title):
        page.run()


# Given a script instead of a function, Streamlit builds a second menu from pages/ when a sub-page is opened first.
app = st.App(navigate, lifespan=open_browser, middleware=MIDDLEWARE)
