"""Articles in, analyses out: the one path that the pages, the CLI and Python share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from micnn.errors import ArticleError, MicnnError
from micnn.model.model import Model, Prediction
from micnn.model.storage import load_model
from micnn.records import Analysis, Article, failed_analysis
from micnn.text.document import Document, read_document

THRESHOLD = 0.5
_CHUNK = 256


class Analyzer:
    """Tell whether articles report a protest, and which of their sentences say so.

    `model` is a saved model's folder or a loaded model; the default is the shipped one. An article is a protest
    from probability `threshold`. In it, the best sentence is key, and so is any from probability `highlight`.
    """

    def __init__(
        self, model: Model | Path | str | None = None, *, threshold: float = THRESHOLD, highlight: float | None = None
    ) -> None:
        self.model = model if isinstance(model, Model) else load_model(model)
        self.threshold = threshold
        self.highlight = self.model.highlight_threshold if highlight is None else highlight
        for name, value in (("threshold", self.threshold), ("highlight", self.highlight)):
            if not 0 <= value <= 1:
                raise MicnnError(f"{name} is {value}; it must be a probability, from 0 to 1.")

    def analyze(self, article: str | Article, detect_only: bool = False) -> Analysis:
        """Analyse one article. If that is not possible, the result's `error` says why."""
        return self.analyze_many([article], detect_only)[0]

    def analyze_many(self, texts: Iterable[str | Article], detect_only: bool = False) -> list[Analysis]:
        """Analyse articles, in order. `detect_only` leaves out tuples, the event record and subevents."""
        return list(self.stream(texts, detect_only))

    def stream(self, texts: Iterable[str | Article], detect_only: bool = False) -> Iterator[Analysis]:
        """Analyse any number of articles, in order, holding only a few in memory."""
        if isinstance(texts, str | Article):
            raise MicnnError("Expected a list of articles but got one article. Use analyze() for that.")
        articles = (text if isinstance(text, Article) else Article(text) for text in texts)
        while chunk := list(islice(articles, _CHUNK)):
            yield from self._detect(chunk)

    def _detect(self, articles: Sequence[Article]) -> list[Analysis]:
        analyses: dict[int, Analysis] = {}
        documents: dict[int, Document] = {}
        for index, article in enumerate(articles):
            try:
                documents[index] = read_document(article.text, article.language)
            except ArticleError as error:
                analyses[index] = failed_analysis(article.id, str(error))
        predictions = self.model.predict(list(documents.values()))
        for (index, document), prediction in zip(documents.items(), predictions, strict=True):
            analyses[index] = self._decide(articles[index].id, document, prediction)
        return [analyses[index] for index in range(len(articles))]

    def _decide(self, article_id: str | None, document: Document, prediction: Prediction) -> Analysis:
        is_protest = prediction.probability >= self.threshold
        is_coded = is_protest or (prediction.planned or 0.0) >= THRESHOLD
        key_from = min(self.highlight, max(prediction.sentences)) if is_protest else float("inf")
        populations, types = (
            prediction.classes.get(name, {}) if is_coded else {} for name in ("population", "event_type")
        )
        text = document.text
        return {
            "id": article_id,
            "language": document.language,
            "probability": prediction.probability,
            "is_protest": is_protest,
            "planned_probability": prediction.planned,
            "population": max(populations, key=populations.__getitem__, default=None),
            "event_type": max(types, key=types.__getitem__, default=None),
            "population_probabilities": populations,
            "event_type_probabilities": types,
            "sentences": [
                {"start": start, "end": end, "text": text[start:end], "probability": score, "key": score >= key_from}
                for (start, end), score in zip(document.spans, prediction.sentences, strict=True)
            ],
        }
