"""Choose a collection, and add a pasted article to one."""

import streamlit as st

from micnn.records import Article
from micnn.ui.errors import errors_shown
from micnn.ui.literal import literal
from micnn.ui.resources import current_analyzer
from micnn.workspace import Collection, Workspace, add_article
from micnn.workspace.workspace import MAX_NAME

_CHOSEN = "chosen-collection"


def remember_collection(collection: Collection) -> None:
    """Make this the collection that the tab's other pages open with."""
    st.session_state[_CHOSEN] = collection.key


def pick_collection(key: str = "collection", label: str = "Collection") -> Collection | None:
    """Offer the collections; the choice follows the user from page to page. If there is none, point to Import."""
    collections = {collection.name: collection for collection in Workspace().collections()}
    if not collections:
        st.info("You have no collections yet. Import some articles to start one.")
        st.page_link("pages/import_articles.py", label="Import articles", icon=":material/upload_file:")
        return None
    names = {collection.key: name for name, collection in collections.items()}
    st.session_state[key] = names.get(st.session_state.get(_CHOSEN, 0), next(iter(collections)))
    name = st.selectbox(
        label, collections, key=key, on_change=lambda: remember_collection(collections[st.session_state[key]])
    )
    remember_collection(collections[name])
    return collections[name]


def name_collection(key: str, suggestion: str, start_new: bool) -> str:
    """Ask where articles should go, and return the name of an existing or a new collection."""
    collections = Workspace().collections()
    names = [collection.name for collection in collections]
    if names:
        options = ("A new collection", "An existing collection")
        if st.radio("Put them in", options, int(not start_new), key=f"{key}-kind", horizontal=True) == options[1]:
            chosen = [collection.key == st.session_state.get(_CHOSEN) for collection in collections]
            return st.selectbox("Collection", names, chosen.index(max(chosen)), key=f"{key}-existing", width=320)
    typed = st.text_input(
        "Name of the collection", placeholder=suggestion, max_chars=MAX_NAME, key=f"{key}-new", width=320
    )
    name = typed.strip() or suggestion
    if Workspace().find(name):
        st.caption(f"There is a collection called **{literal(name)}** already. The articles will be added to it.")
    return name


def open_collection(name: str) -> Collection:
    """Find or start the collection with this name, and make it the tab's choice."""
    workspace = Workspace()
    collection = workspace.find(name) or workspace.create(name)
    remember_collection(collection)
    return collection


@st.fragment
def offer_to_add(article: Article) -> None:
    """Show an "Add to a collection" button for a pasted article."""
    with st.popover("Add to a collection", icon=":material/library_add:"), errors_shown():
        name = name_collection("add-to", "Pasted articles", start_new=False)
        if st.button("Add the article", type="primary"):
            is_new = add_article(open_collection(name), article, current_analyzer())
            st.success(f"{'Added to' if is_new else 'It is already in'} **{literal(name)}**.")
