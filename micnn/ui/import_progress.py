"""During and after an import: its progress, its counts, and the rows that failed."""

import streamlit as st

from micnn.ui.collection_actions import show_notices
from micnn.ui.entry import counted
from micnn.ui.literal import literal
from micnn.workspace.import_job import ImportJob


@st.fragment(run_every=0.4)
def follow_import(job: ImportJob) -> None:
    if not job.is_alive():
        st.rerun()
    st.progress(min(job.imported.done, 1.0), f"Importing: {counted(job.imported.rows, 'row')} so far")
    st.caption("You may go on to the other pages: the import continues, and what is in can be reviewed already.")
    st.button("Stop", on_click=job.stopping.set, disabled=job.stopping.is_set())


def show_outcome(job: ImportJob) -> None:
    imported = job.imported
    counts = (
        f"{counted(imported.rows, 'row')} read into **{literal(job.collection.name)}**: {imported.added:,} added, "
        f"{imported.known:,} there already, {len(imported.failures):,} failed."
    )
    resume = "Import the same files again to finish; nothing is doubled."
    if job.error:
        st.error(f"The import broke off: {literal(job.error)}\n\n{counts} {resume}")
    elif job.ambiguous:
        st.warning(f"{counts} Some dates can be read in two ways. Answer the question below. {resume}")
    elif job.stopping.is_set():
        st.warning(f"Stopped. {counts} {resume}")
    else:
        (st.success if imported.added or imported.known else st.warning)(counts)
    with st.container(horizontal=True):
        st.page_link("pages/collection.py", label="Open the collection", icon=":material/folder_open:")
        st.page_link("pages/review.py", label="Start reviewing", icon=":material/fact_check:")
    if imported.failures:
        st.subheader("Rows that failed", anchor=False)
        show_notices(imported.failures, "failed-rows")
    if imported.warnings:
        with st.expander(f"{counted(len(imported.warnings), 'row')} imported with a warning"):
            show_notices(imported.warnings, "warnings")
