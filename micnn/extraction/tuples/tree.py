"""Give the dependency trees of all pipelines one shape, and mend their commonest slips."""

from collections.abc import Callable

from micnn.extraction.tuples.words import Phrase, Word, in_order

_CLAUSE_ROLES = frozenset({"subject", "aux", "parataxis", "particle", "expl"})


def subtree(root: Word, prune: Callable[[Word], bool] = lambda word: False) -> Phrase:
    """List a word and all that hangs from it, but for the branches that `prune` picks."""
    found = [root]
    for word in found:
        found.extend(child for child in word.children if not prune(child))
    return in_order(found)


def _attach(word: Word, head: Word | None, role: str) -> None:
    if word.head:
        word.head.children.remove(word)
    word.head, word.role = head, role
    if head:
        head.children = in_order([*head.children, word])


def _promote_copula(copula: Word, predicate: Word) -> None:
    """Make "fue" the head of "la marcha fue pacífica", so that every clause hangs from its verb."""
    _attach(copula, predicate.head, predicate.role)
    _attach(predicate, copula, "predicate")
    for child in list(predicate.children):
        is_own_clause = child.role in ("conj", "advcl") and (child.is_clause or child.dependents("cop", "subject"))
        if child.role in _CLAUSE_ROLES or child.index < copula.index < predicate.index or is_own_clause:
            _attach(child, copula, child.role)


def _is_list_item(word: Word, head: Word) -> bool:
    """Tell the "B" of "A, B and C" from an apposition."""
    later = [other for other in head.dependents("conj") + word.dependents("conj") if other.index > word.index]
    return any(other.tag == word.tag and other.dependents("cc") for other in later) and word.tag == head.tag


def reshape(words: Phrase) -> None:
    """Change the tree in place."""
    for word in words:
        # Participles are often tagged as adjectives.
        if word.tag == "ADJ" and word.form == "Part":
            if word.dependents("aux", "cop"):
                word.tag = "VERB"
            elif word.role in ("amod", "relative") and word.dependents("agent", "oblique", "object", "nmod"):
                word.tag, word.role = "VERB", "relative"
    for word in words:
        head = word.head
        if head is None:
            continue
        if word.role == "cop" and head.is_verb and head.form in ("Part", "Ger") and word.index < head.index:
            word.role = "aux"
        elif word.role == "cop":
            _promote_copula(word, head)
        elif word.role == "appos" and _is_list_item(word, head):
            word.role = "conj"
