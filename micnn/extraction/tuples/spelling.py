"""Write a phrase as the sentence spells it."""

from itertools import pairwise, takewhile

from micnn.extraction.tuples.words import Phrase, Word


def _is_mark(word: Word) -> bool:
    return word.tag == "PUNCT"


def _is_bracket(word: Word) -> bool:
    return word.text in ("(", ")", "[", "]")


def _punctuated(phrase: Phrase, words: Phrase) -> Phrase:
    """Keep the punctuation between a phrase's neighbouring words, and no quote or bracket without its pair."""
    content = [word for word in phrase if not _is_mark(word)]
    kept = content[:1]
    for previous, word in pairwise(content):
        between = words[previous.index + 1 : word.index]
        kept += [*between, word] if all(map(_is_mark, between)) else [word]
    for is_paired in (_is_bracket, lambda word: word.is_quote):
        marks = [word for word in kept if is_paired(word)]
        if len(marks) % 2 == 0:
            continue
        after = takewhile(_is_mark, words[content[-1].index + 1 :])
        before = takewhile(_is_mark, reversed(words[: content[0].index]))
        if closing := next(filter(is_paired, after), None):
            kept.append(closing)
        elif opening := next(filter(is_paired, before), None):
            kept.insert(0, opening)
        else:
            kept.remove(marks[-1])
    return kept


def _gap(previous: Word, word: Word) -> str:
    if word.index == previous.index + 1:
        return previous.space
    if word.index < previous.index:
        return ", "
    if word.role in ("mark", "aux") and previous.dependents("object"):  # "usó … para dispersar"
        return " … "
    return "" if _is_mark(word) else previous.space if _is_mark(previous) else " "


def spell(phrase: Phrase | str, words: Phrase) -> str:
    """Write a phrase on one line. A word that the sentence leaves out goes in square brackets."""
    if isinstance(phrase, str):
        return f"[{phrase}]"
    kept = _punctuated(phrase, words)
    return kept[0].text + "".join(_gap(previous, word) + word.text for previous, word in pairwise(kept)) if kept else ""
