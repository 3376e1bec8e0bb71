"""A report in one HTML file, which loads nothing and runs nothing."""

import datetime
import shutil
from collections import Counter
from collections.abc import Iterable
from importlib.resources import files
from tempfile import TemporaryFile
from typing import IO

from micnn.cards import event_card_html
from micnn.highlight import ROLE_NAMES, article_html, escape, legend_html, percent, stylesheet
from micnn.io.export.event_row import CLEARED, analyst_values, source_of
from micnn.io.export.record import Decision, Record

_FIELD_NAMES = {"population": "Population", "event_type": "Type"} | {role: name[0] for role, name in ROLE_NAMES.items()}
_HEADLINE_CHARACTERS = 140
_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="referrer" content="no-referrer"><title>Protest report</title><style>{style}</style></head>
<body><header><h1>Protest report</h1><p>{counts}</p><p class="about">{about}</p></header><main>
"""


def _outcome(record: Record) -> str:
    if record.decision and (verdict := record.decision.get("verdict")):
        return verdict
    return {True: "protest", False: "not protest", None: "not analysed"}[record.analysis["is_protest"]]


def _headline(record: Record) -> str:
    row = record.row
    line = row.title or row.article.text.lstrip()[: _HEADLINE_CHARACTERS + 1].partition("\n")[0]
    cut = line[:_HEADLINE_CHARACTERS].rpartition(" ")[0] + "…" if len(line) > _HEADLINE_CHARACTERS else line
    return cut or row.place or row.article.id or "Article"


def _origin(record: Record) -> str:
    row = record.row
    parts = [escape(str(part)) for part in (row.article.date, source_of(row), row.article.id) if part]
    if row.url and row.url.lower().startswith(("http://", "https://")):
        parts.append(f'<a href="{escape(row.url)}">original</a>')
    return " · ".join(parts)


def _model_line(record: Record) -> str:
    analysis = record.analysis
    if analysis["probability"] is None:
        return escape(analysis.get("error", ""))
    verdict = "protest" if analysis["is_protest"] else "not protest"
    parts = (verdict, f"{percent(analysis['probability'])} likely to report one")
    classes = filter(None, (analysis["population"], analysis["event_type"]))
    return "<b>Model</b> " + escape(" · ".join([*parts, *classes]))


def _analyst_line(decision: Decision) -> str:
    changes = (f"{_FIELD_NAMES[name]}: {value or CLEARED}" for name, value in analyst_values(decision).items())
    note = decision.get("note")
    parts = [decision.get("verdict"), *changes, note and f"Note: {note}"]
    return f"<p><b>Analyst</b> {escape(' · '.join(filter(None, parts)))}</p>" if any(parts) else ""


def _section(record: Record, outcome: str) -> str:
    analysis = record.analysis
    body = ""
    if analysis["sentences"]:
        card = event_card_html(analysis) if any(analysis.get("event", {}).values()) else ""
        legend = legend_html(analysis) if analysis["is_protest"] else ""
        body = card + legend + article_html(record.row.article.text, analysis)
    return (
        f"<details{' open' if outcome in ('protest', 'unsure', 'not analysed') else ''}><summary>"
        f'<span class="outcome {outcome.replace(" ", "-")}">{outcome}</span><h2>{escape(_headline(record))}</h2>'
        f'</summary><p class="about">{_origin(record)}</p><p>{_model_line(record)}</p>'
        f"{_analyst_line(record.decision or {})}{body}</details>\n"
    )


def write_report(records: Iterable[Record], file: IO[bytes]) -> None:
    """Write each article with its highlights, in the order given. Those without a protest are folded."""
    outcomes: Counter[str] = Counter()
    versions: dict[str, None] = {}
    reviewed = 0
    with TemporaryFile() as sections:
        for record in records:
            outcomes[outcome := _outcome(record)] += 1
            versions[record.model_version] = None
            reviewed += bool(record.decision and record.decision.get("verdict"))
            sections.write(_section(record, outcome).encode(errors="replace"))
        counts = [f"Articles: {outcomes.total():,}", *(f"{name}: {count:,}" for name, count in outcomes.most_common())]
        about = (
            f"Made by micnn on {datetime.date.today()}, with model {escape(', '.join(versions) or 'none')}. "
            f"An analyst gave {reviewed:,} of the verdicts; the others, and all highlights, are the model's. "
            "Click a headline to open or fold its article."
        )
        style = stylesheet() + files(__package__).joinpath("report.css").read_text(encoding="utf-8")
        file.write(_PAGE.format(style=style, counts=" · ".join(counts), about=about).encode())
        sections.seek(0)
        shutil.copyfileobj(sections, file)
    file.write(b"</main></body></html>\n")
