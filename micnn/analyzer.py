"""Articles in, analyses out: the one path that the pages, the CLI and Python share."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from micnn.batches import batched_by_size
from micnn.codebook import CLASSES
from micnn.errors import ArticleError, MicnnError, to_standard_error
from micnn.extraction.tuples import DEFAULT_STYLE, check_style
from micnn.model.model import BATCH_CHARACTERS, Model, Prediction
from micnn.model.storage import load_model
from micnn.model.threads import map_on_all_cores
from micnn.records import Analysis, Article, failed_analysis
from micnn.text.document import Document, read_document
from micnn.text.pipelines import PipelineError

THRESHOLD = 0.5
# Only a tenth of the text is parsed, so it takes this much to fill spaCy's batches.
_DETAIL_CHARACTERS = 1_000_000
Result = tuple[Analysis, Article]


def _size(article: Article) -> int:
    return len(article.text) if isinstance(article.text, str) else 0


def _by_language(results: Iterable[Result]) -> dict[str, list[Result]]:
    groups = defaultdict(list)
    for analysis, article in results:
        if analysis["language"]:
            groups[analysis["language"]].append((analysis, article))
    return groups


class Analyzer:
    """Tell whether articles report a protest, which sentences say so, and who did what, where, when and why.

    `model` is a saved model's folder or a loaded model; the default is the shipped one. An article is a protest
    from probability `threshold`. In it, the best sentence is key, and so is any from probability `highlight`.
    Tuples and subevents come from key sentences, unless `all_sentences`. `notify` hears about spaCy pipelines.
    """

    def __init__(
        self,
        model: Model | Path | str | None = None,
        *,
        threshold: float = THRESHOLD,
        highlight: float | None = None,
        tuple_style: str = DEFAULT_STYLE,
        all_sentences: bool = False,
        notify: Callable[[str], object] = to_standard_error,
    ) -> None:
        self.model = model if isinstance(model, Model) else load_model(model)
        self.threshold = threshold
        self.highlight = self.model.highlight_threshold if highlight is None else highlight
        self.tuple_style = tuple_style
        self.all_sentences = all_sentences
        self.notify = notify
        self._without_pipeline: set[str] = set()
        for name, value in (("threshold", self.threshold), ("highlight", self.highlight)):
            if not 0 <= value <= 1:
                raise MicnnError(f"The {name} is {value}; it must be a probability, from 0 to 1.")
        check_style(tuple_style)

    def analyze(self, text: str | Article, detect_only: bool = False) -> Analysis:
        """Analyse one article. If that is not possible, the result's `error` says why."""
        return self.analyze_many([text], detect_only)[0]

    def analyze_many(self, texts: Iterable[str | Article], detect_only: bool = False) -> list[Analysis]:
        """Analyse articles, in order. `detect_only` leaves out tuples, the event record and subevents."""
        return list(self.stream(texts, detect_only))

    def stream(self, texts: Iterable[str | Article], detect_only: bool = False) -> Iterator[Analysis]:
        """Analyse any number of articles, in order, holding only a few in memory."""
        if isinstance(texts, str | Article):
            raise MicnnError("Expected a list of articles but got one article. Use analyze() for that.")
        articles = (text if isinstance(text, Article) else Article(text) for text in texts)
        detected = map_on_all_cores(self._detect, batched_by_size(articles, _size, BATCH_CHARACTERS))
        results = (result for batch in detected for result in batch)
        if detect_only:
            yield from (analysis for analysis, _ in results)
            return
        for batch in batched_by_size(results, lambda result: _size(result[1]), _DETAIL_CHARACTERS):
            self._add_details_where_possible(batch)
            yield from (analysis for analysis, _ in batch)

    def add_details(self, analyses: Sequence[Analysis], articles: Sequence[Article]) -> None:
        """Complete `detect_only` results in place. Raises PipelineError if a spaCy pipeline is not to be had."""
        from micnn.extraction.details import add_details

        for language, results in _by_language(zip(analyses, articles, strict=True)).items():
            add_details(results, language, self.tuple_style, self.all_sentences, self.notify)

    def _add_details_where_possible(self, results: Sequence[Result]) -> None:
        for language, some in _by_language(results).items():
            if language not in self._without_pipeline:
                try:
                    self.add_details(*zip(*some, strict=True))
                except PipelineError as error:
                    self._without_pipeline.add(language)
                    self.notify(f"{error} Tuples, event records and subevents are left out.")

    def _detect(self, articles: Sequence[Article]) -> list[Result]:
        analyses: dict[int, Analysis] = {}
        documents: dict[int, Document] = {}
        for index, article in enumerate(articles):
            try:
                documents[index] = read_document(article.text, article.language)
            except ArticleError as error:
                analyses[index] = failed_analysis(article.id, str(error))
        predictions = self.model.predict(list(documents.values()), self.threshold)
        for (index, document), prediction in zip(documents.items(), predictions, strict=True):
            analyses[index] = self.decide(articles[index].id, document, prediction)
        return [(analyses[index], article) for index, article in enumerate(articles)]

    def decide(self, article_id: str | None, document: Document, prediction: Prediction) -> Analysis:
        """Apply the thresholds to what the model says of a document."""
        is_protest = prediction.probability >= self.threshold
        is_coded = prediction.is_coded(self.threshold)
        key_from = min(self.highlight, self.model.lowest_key(prediction.sentences)) if is_protest else float("inf")
        populations, types = (prediction.classes.get(name, {}) if is_coded else {} for name in CLASSES)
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
