"""The `extrhech` style: constraints over part-of-speech tags, after Zhila and Gelbukh (2014).

The patterns are written in the letters of tags.py.
"""

import re
from collections.abc import Iterator

from micnn.extraction.tuples.grammar import Grammar
from micnn.extraction.tuples.phrases import is_negative
from micnn.extraction.tuples.tags import tag_letters
from micnn.extraction.tuples.words import Extraction, Phrase

_NOUNS = r"""(?:R?[JE]|[G"])*+[NM9Q](?:(?<=M)FD?M|\(M\)|[NMJ9Q]|-[NMJE9RPG]|'J*(?=[NM9])|"(?=[NMJ]))*+"?"""
_BASE = rf"(?:R?(?:D*[J9]*QF)?D*(?:[NMJ9RE]-)*{_NOUNS}|O)"
_ARGUMENT = rf"{_BASE}(?:(?:E?[PF]|E){_BASE})?"
_VERB = r"K?(?:[!R]*+s*+X)*[!R]*+s*+[VIGEX]!*"
_RELATION = re.compile(rf"(?P<verb>{_VERB})(?:R?[NJ]{{0,2}}(?:[TPF]!?X*[IE]|[IG]))*")
_ENDING = re.compile(rf"(?P<link>R{{0,2}}(?:[NJ]{{0,2}}[PF]{{1,2}})?)(?P<argument>{_ARGUMENT}(?:!(?=[.,&]|$))?)")
_NEXT_OBJECT = re.compile(rf"(?:,?(?P<last>&)|,)[PF]?(?P<argument>{_ARGUMENT})")
_SUBJECT = re.compile(rf"(?:[!K]?{_ARGUMENT}(?P<joint>[&|K]))?{_ARGUMENT}$")
_RELATIVE = re.compile(r",?D?W$")
_ASIDE = re.compile(r",[^,]+,$")
_LONGEST_SUBJECT = 30


class _Sentence:
    """Reads relations from left to right, and remembers the subjects that a later verb may need."""

    def __init__(self, words: Phrase, grammar: Grammar) -> None:
        self.words = words
        self.tags = tag_letters(words, grammar)
        self.has_main_verb = False
        self.last_subject: Phrase = []
        self.last_group: Phrase = []
        self.waiting_subject: Phrase = []  # Its verb comes after a relative clause.

    def _nearest_on_left(self, end: int) -> Phrase:
        found = _SUBJECT.search(self.tags, max(0, end - _LONGEST_SUBJECT), end)
        if not found:
            return []
        start = found.start()
        # In "they took the square and police left", the conjunction joins clauses.
        if found["joint"] and self.last_group and self.tags[start - 1] not in "C,.B":
            start = found.end("joint")
        # A phrase such as "sin incidentes" or "en la plaza" that opens a clause is not its subject.
        if self.tags[:start].endswith("P") and self.tags[end] in "VXs!" and self.tags[start - 2 : start - 1] in ",.C":
            return []
        return self.words[start:end]

    def _shared_words(self, group: Phrase, joint: str) -> Phrase | None:
        """Find what a coordinated verb takes from the one before it, or None if the two are not alike."""
        negators = [word for word in self.last_group if word.is_negator and not is_negative(group)]
        if any(word.form == "Fin" for word in group):
            return negators if joint == "|" else []
        auxiliaries = [word for word in self.last_group[:-1] if word.tag == "AUX"]
        if not auxiliaries or group[-1].form != self.last_group[-1].form:
            return None
        return sorted(auxiliaries + (negators if joint != "B" else []), key=lambda word: word.index)

    def _clause(self, group: Phrase) -> tuple[Phrase, Phrase]:
        """Find a verb group's subject, and the group with any words that it shares."""
        before = self.tags[: group[0].index]
        joint = "|" if self.tags[len(before)] == "K" else before[-1:]
        is_listed = joint == "," and not self.waiting_subject
        if relative := _RELATIVE.search(before):
            subject = self._nearest_on_left(relative.start())
            if subject and not self.has_main_verb and not before[: subject[0].index].endswith(("P", "F")):
                self.waiting_subject = subject
            if is_negative(subject):  # "nadie que marchó" does not say that nobody marched.
                return [], group
        elif self.last_group and (joint in "&|B" or (is_listed and group[-1].form == self.last_group[-1].form)):
            shared = self._shared_words(group, joint)
            subject, group = ([], group) if shared is None else (self.last_subject, shared + group)
        elif any(word.form == "Fin" for word in group):
            aside = None if self.has_main_verb else _ASIDE.search(before)
            subject = self.waiting_subject or self._nearest_on_left(aside.start() if aside else len(before))
            self.waiting_subject = []
            self.has_main_verb |= bool(subject)
        else:
            return self._nearest_on_left(len(before.rstrip(","))) if group[-1].form == "Part" else [], group
        if subject:
            self.last_subject, self.last_group = subject, group
        return subject, group

    def _objects(self, first: re.Match[str]) -> list[Phrase]:
        objects = [first]
        while following := _NEXT_OBJECT.match(self.tags, objects[-1].end()):
            objects.append(following)
            if following["last"]:
                break
        is_list = len(objects) > 1 and objects[-1]["last"] and not re.match("R?[VXs!]", self.tags[objects[-1].end() :])
        # Splitting "no arrests and injuries" would assert the injuries.
        if not is_list or is_negative(self.words[first.start() : first.end()]):
            objects = [first]
        return [self.words[found.start("argument") : found.end()] for found in objects]

    def tuples(self, relation: re.Match[str]) -> Iterator[Extraction]:
        verb = self.words[relation.start() + len(relation["verb"].rstrip("!")) - 1]
        subject, group = self._clause(self.words[relation.start() : verb.index + 1])
        if not subject:
            return
        has_tense = any(word.form == "Fin" for word in group)
        ending = _ENDING.match(self.tags, relation.end())
        if ending and (has_tense or ending["link"]):
            for argument in self._objects(ending):
                yield Extraction(verb, subject, group + self.words[verb.index + 1 : ending.end("link")], argument)
        elif (
            has_tense and verb.tag == "VERB" and (last := re.match(r"R?(?=[.,()&|K!B]|$)", self.tags[relation.end() :]))
        ):
            end = relation.end()
            yield Extraction(
                verb, subject, group + self.words[verb.index + 1 : end], self.words[end : end + last.end()]
            )


def extrhech_tuples(words: Phrase, grammar: Grammar) -> Iterator[Extraction]:
    sentence = _Sentence(words, grammar)
    for relation in _RELATION.finditer(sentence.tags):
        yield from sentence.tuples(relation)
