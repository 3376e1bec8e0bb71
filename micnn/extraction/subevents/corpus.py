"""The articles to mine: one copy of each story, and of those the ones that pass a filter."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from micnn.errors import ArticleError, MicnnError
from micnn.extraction.subevents.recogniser import Dictionaries, Recogniser
from micnn.io import Row
from micnn.text.document import Document, read_document
from micnn.text.duplicates import group_near_duplicates

if TYPE_CHECKING:
    from micnn.model.model import Model

Filter = Callable[[Sequence[Document]], list[bool]]


class Reading(NamedTuple):
    """`problems` has the place and reason of each article that could not be read."""

    documents: list[Document]
    problems: list[str]


def read_documents(rows: Iterable[Row]) -> Reading:
    reading = Reading([], [])
    for row in rows:
        try:
            if row.error:
                raise ArticleError(row.error)
            reading.documents.append(read_document(row.article.text, row.article.language))
        except ArticleError as error:
            reading.problems.append(f"{row.place}: {error}")
    if not reading.documents:
        raise MicnnError(" ".join(["There is no article to mine.", *reading.problems[:1]]))
    return reading


def distinct_stories(documents: Sequence[Document], held_out: Sequence[Document] = ()) -> list[Document]:
    """Drop copies, so that "seen twice" means two reports, and drop whatever copies a held-out article."""
    groups = group_near_duplicates([document.text for document in (*held_out, *documents)])
    return [document for place, document in enumerate(documents, len(held_out)) if groups[place] == place]


def model_filter(model: Model, threshold: float) -> Filter:
    return lambda documents: [prediction.probability >= threshold for prediction in model.predict(documents)]


def facet_filter(dictionaries: Mapping[str, Dictionaries]) -> Filter:
    recognisers = {language: Recogniser(learned, language) for language, learned in dictionaries.items()}
    return lambda documents: [recognisers[document.language].passes_filter(document) for document in documents]


def no_filter(documents: Sequence[Document]) -> list[bool]:
    return [True] * len(documents)
