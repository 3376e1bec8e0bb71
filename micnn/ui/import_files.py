"""Before an import: show how the files will be read, and let the user change it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

import pandas as pd
import streamlit as st

from micnn.io import COLUMN_ROLES, AmbiguousDateError, Preview, Source, is_table, list_sources, preview
from micnn.ui.entry import counted
from micnn.ui.literal import literal
from micnn.workspace.import_job import Reading

_ROLE_NAMES = {"text": "Text", "title": "Title", "date": "Date", "id": "Id", "url": "URL", "language": "Language"}
# Documents have no columns and are slow to read, so only the first few are previewed.
_DOCUMENTS_PREVIEWED = 5
_NAMES_SHOWN = 3
_ORDERS = {True: "Day first (03/04 is 3 April)", False: "Month first (03/04 is March 4)"}


class Upload:
    """The files in the upload box, unpacked, with the previews made of them so far."""

    def __init__(self, files: Sequence[Any]) -> None:
        self.ids = [file.file_id for file in files]
        self.sources = list_sources(files)
        self._previews: dict[object, Preview] = {}

    def preview(self, source: Source, columns: Mapping[str, str | None], day_first: bool | None = None) -> Preview:
        key = (source, tuple(columns.items()), day_first)
        if key not in self._previews:
            self._previews[key] = preview(source, columns, day_first)
        return self._previews[key]

    @cached_property
    def layouts(self) -> dict[tuple[str, ...], list[Source]]:
        """Group the files by their columns; documents have none."""
        layouts = defaultdict(list)
        for source in self.sources:
            layouts[tuple(self.preview(source, {}).header) if is_table(source) else ()].append(source)
        return layouts

    @property
    def suggested_name(self) -> str:
        return PurePosixPath(self.sources[0].name.partition("/")[0]).stem[:80] or "Articles"


def upload_of(files: Sequence[Any]) -> Upload:
    upload = st.session_state.get("upload")
    if upload is None or upload.ids != [file.file_id for file in files]:
        upload = st.session_state["upload"] = Upload(files)
    return upload


def _names(sources: Sequence[Source]) -> str:
    names = ", ".join(f"**{literal(source.name)}**" for source in sources[:_NAMES_SHOWN])
    return names + (f" and {len(sources) - _NAMES_SHOWN:,} more" if len(sources) > _NAMES_SHOWN else "")


def _show_rows(previews: Sequence[Preview]) -> None:
    rows = [row for shown in previews for row in shown.rows][:_DOCUMENTS_PREVIEWED]
    if len(rows) == 1 and rows[0].error:
        st.warning(literal(rows[0].error))
        return
    table = pd.DataFrame(
        {
            "Text": [" ".join(row.article.text[row.text_start :][:300].split()) for row in rows],
            "Title": [row.title or "" for row in rows],
            "Date": [f"{row.article.date.day} {row.article.date:%B %Y}" if row.article.date else "" for row in rows],
            "Id": [row.article.id for row in rows],
            "URL": [row.url or "" for row in rows],
            "Problem": [row.error or row.warning or "" for row in rows],
        }
    )
    wide = {"Text": st.column_config.TextColumn(width=340), "Title": st.column_config.TextColumn(width=220)}
    st.dataframe(table.loc[:, (table != "").any()], hide_index=True, column_config=wide)


def _choose_columns(header: Sequence[str], detected: Mapping[str, str | None], key: str) -> dict[str, str | None]:
    """Return the choices that differ from what was detected."""
    chosen = {}
    for role, place in zip(COLUMN_ROLES, st.columns(len(COLUMN_ROLES)), strict=True):
        options = [None, *header]
        chosen[role] = place.selectbox(
            _ROLE_NAMES[role],
            range(len(options)),
            options.index(detected.get(role)),
            format_func=["(none)", *header].__getitem__,
            key=f"column-{role}-{key}",
        )
    columns = {role: (None, *header)[number] for role, number in chosen.items()}
    # Once one choice is made, all are fixed as they are shown.
    return columns if any(name != detected.get(role) for role, name in columns.items()) else {}


def _ask_order(errors: Sequence[AmbiguousDateError], key: str) -> bool | None:
    return st.radio(
        f"In {literal(errors[0].place)}, the date **{literal(errors[0].value)}** can be read in two ways, "
        "and no other date in the file settles it. Which comes first?",
        _ORDERS,
        index=None,
        format_func=_ORDERS.__getitem__,
        horizontal=True,
        key=f"day-first-{key}",
    )


def _plan_layout(
    upload: Upload, header: Sequence[str], sources: Sequence[Source], found_late: Mapping[str, AmbiguousDateError]
) -> list[Reading] | None:
    st.markdown(_names(sources))
    key = str(hash((*header, upload.ids[0])))
    columns = _choose_columns(header, upload.preview(sources[0], {}).columns, key) if header else {}
    previewed = sources if header else sources[:_DOCUMENTS_PREVIEWED]
    errors = {source: upload.preview(source, columns).ambiguous for source in previewed}
    errors = {source: errors.get(source) or found_late.get(source.name) for source in sources}
    ambiguous = [error for error in errors.values() if error]
    day_first = _ask_order(ambiguous, key) if ambiguous else None
    # The answer is only for the files whose own dates do not give one.
    readings = [Reading(source, columns, day_first if errors[source] else None) for source in sources]
    _show_rows([upload.preview(source, columns, order) for source, _, order in readings[:_DOCUMENTS_PREVIEWED]])
    if others := [name for name in header if name not in upload.preview(sources[0], columns).columns.values()]:
        st.caption(f"{counted(len(others), 'other column')} kept for the export: {literal(', '.join(others)[:300])}")
    return None if ambiguous and day_first is None else readings


def plan_import(upload: Upload, found_late: Mapping[str, AmbiguousDateError]) -> list[Reading] | None:
    """Preview each layout of columns. Return how to read every file, or None while a question is open."""
    plans = []
    for header, sources in upload.layouts.items():
        with st.container(border=True):
            plans.append(_plan_layout(upload, header, sources, found_late))
    if None in plans:
        return None
    readings = {reading.source: reading for plan in plans for reading in plan or ()}
    return [readings[source] for source in upload.sources]
