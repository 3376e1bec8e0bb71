"""Bring files of articles into a collection."""

import streamlit as st

from micnn.io.limits import MAX_UNPACKED_BYTES, MAX_UPLOAD_BYTES, MEGABYTE
from micnn.ui.collections import name_collection, open_collection
from micnn.ui.import_files import plan_import, upload_of
from micnn.ui.import_progress import follow_import, show_outcome
from micnn.ui.resources import current_analyzer
from micnn.workspace.import_job import ImportJob

st.title("Import articles")
st.caption("Bring in a month of news. Each article is scored as it comes, and all of it stays on this computer.")

job = st.session_state.get("import-job")
is_running = job is not None and job.is_alive()
with st.container():
    if job and is_running:
        follow_import(job)
    elif job:
        show_outcome(job)

# A new key empties the upload box, so that imported files do not go along with the next ones.
box = st.session_state.get("import-box", 0) + bool(job and job.is_complete)
kind = st.segmented_control("Upload", ("Files", "A folder"), default="Files", required=True, disabled=is_running)
files = st.file_uploader(
    "CSV, TSV, Excel, JSON, JSON Lines, Parquet, text, saved web pages, Word (Nexis Uni too), RTF, PDF, or a ZIP "
    f"of these. Up to {MAX_UPLOAD_BYTES // MEGABYTE:,} MB a file and {MAX_UNPACKED_BYTES // MEGABYTE:,} MB unpacked.",
    accept_multiple_files=True if kind == "Files" else "directory",
    key=f"files-{kind}-{box}",
    disabled=is_running,
)
if not files:
    st.session_state.pop("upload", None)
if not files or is_running:
    st.stop()

upload = upload_of(files)
destination = st.container(horizontal=True, vertical_alignment="bottom")
st.subheader("Check how they are read", anchor=False)
with st.spinner("Reading the first rows…"):
    readings = plan_import(upload, job.ambiguous if job else {})

with destination:
    name = name_collection("import", upload.suggested_name, start_new=job is None)
    wanted = st.button("Import", type="primary", disabled=readings is None, width=120)
    if readings is None:
        st.caption("First say, below, whether the day or the month comes first.")
if wanted and readings:
    job = st.session_state["import-job"] = ImportJob(open_collection(name), readings, current_analyzer())
    st.session_state["import-box"] = box
    job.start()
    job.join(0.5)
    st.rerun()
