"""The slower analysis that an import leaves for later, and analysing again with another model."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from micnn.records import Analysis, Article
from micnn.text.pipelines import PipelineError
from micnn.workspace.collection import Collection, in_chunks
from micnn.workspace.entries import Entry, result_json, store_analysis

if TYPE_CHECKING:
    from micnn.analyzer import Analyzer

_PARSED_AT_ONCE = 64


def _lacks_details(entry: Entry) -> bool:
    return "event" not in entry.analysis and entry.analysis["probability"] is not None


def _add_details(collection: Collection, entries: list[Entry], analyzer: Analyzer) -> None:
    before = [result_json(entry.analysis) for entry in entries]
    analyzer.add_details([entry.analysis for entry in entries], [entry.row.article for entry in entries])
    # Details are empty, and so found at once, for an article with no key sentence.
    parsed = [
        (result_json(entry.analysis), entry.key, old, entry.row.article.date and entry.row.article.date.isoformat())
        for entry, old in zip(entries, before, strict=True)
        if any(entry.analysis["event"].values()) or entry.analysis["is_protest"]
    ]
    if parsed:
        with collection.transaction(write=True) as connection:
            # Not if another tab has analysed the article again, or corrected its date, in the meantime.
            connection.executemany(
                "UPDATE analyses SET result = ? WHERE article = ? AND result = ? "
                "AND ? IS (SELECT date FROM articles WHERE key = article)",
                parsed,
            )


def with_details(
    collection: Collection,
    entries: Iterable[Entry],
    analyzer: Analyzer,
    notify: Callable[[str], object] = lambda message: None,
) -> Iterator[Entry]:
    """Add tuples, the event record and subevents, and store them. Without a language's pipeline, notify and go on."""
    missing: set[str | None] = set()
    for chunk in in_chunks(entries, _PARSED_AT_ONCE):
        lacking = list(filter(_lacks_details, chunk))
        for language in {entry.analysis["language"] for entry in lacking} - missing:
            try:
                _add_details(collection, [one for one in lacking if one.analysis["language"] == language], analyzer)
            except PipelineError as error:
                missing.add(language)
                notify(str(error))
        yield from chunk


@lru_cache(16)
def _as_protest(article: Article, analyzer: Analyzer) -> Analysis:
    from micnn.analyzer import Analyzer

    return Analyzer(analyzer.model, threshold=0.0).analyze(article, detect_only=True)


def to_review(
    collection: Collection, key: int, analyzer: Analyzer, notify: Callable[[str], object] = lambda message: None
) -> tuple[Entry, Analysis]:
    """Return an article and the analysis to show: if the model doubts it, how it would be coded as a protest."""
    entry = collection.entry(key)
    if entry.analysis["is_protest"]:
        [entry] = with_details(collection, [entry], analyzer, notify)
        return entry, entry.analysis
    analysis = _as_protest(entry.row.article, analyzer)
    if "event" not in analysis:
        try:
            analyzer.add_details([analysis], [entry.row.article])
        except PipelineError as error:
            notify(str(error))
    return entry, analysis


def analyse_again(
    collection: Collection, analyzer: Analyzer, progress: Callable[[float], object] = lambda done: None
) -> None:
    """Score with this model every article that another one scored. Decisions stay; a stopped run can be resumed."""
    with collection.transaction() as connection:
        stale = connection.execute(
            "SELECT key FROM articles JOIN analyses ON article = key "
            "WHERE collection = ? AND error IS NULL AND model_version != ?",
            (collection.key, analyzer.model.version),
        ).fetchall()
    done = 0
    for entries in in_chunks(collection.entries(key for (key,) in stale)):
        analyses = analyzer.analyze_many([entry.row.article for entry in entries], detect_only=True)
        with collection.transaction(write=True) as connection:
            for entry, analysis in zip(entries, analyses, strict=True):
                store_analysis(connection, entry.key, analysis, analyzer.model.version)
            collection.mark_changed(connection)
        done += len(entries)
        progress(done / len(stale))
