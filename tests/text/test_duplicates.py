import random

from micnn.text.duplicates import group_near_duplicates, group_signatures, signature


def story(seed, length=200):
    chance = random.Random(seed)
    return [f"word{chance.randrange(3000)}" for _ in range(length)]


def test_edited_copies_join_the_first_and_other_stories_stay_apart():
    originals = [story(seed) for seed in range(200)]
    copies = [["New", "headline", *words[:90], "changed", *words[91:180]] for words in originals]
    groups = group_near_duplicates(" ".join(words) for words in originals + copies)
    assert groups.tolist() == list(range(200)) * 2


def test_a_shared_footer_does_not_make_a_copy():
    footer = story("footer", 40)
    texts = [" ".join(story(seed, 100) + footer) for seed in range(100)]
    assert len(set(group_near_duplicates(texts))) == 100


def test_case_accents_punctuation_and_spacing_do_not_count():
    assert signature("«Marcha» en Bogotá:\n\nmiles  salieron.") == signature('"MARCHA" en Bogota, miles salieron')


def test_short_texts_and_other_scripts_are_told_apart():
    texts = ["Strike", "Rally", "strike!", "Забастовка на заводе", "Выборы в городе", "Забастовка на заводе"]
    assert group_near_duplicates(texts).tolist() == [0, 1, 0, 3, 4, 3]


def test_stored_signatures_keep_their_groups_as_a_collection_grows():
    stored = [signature(" ".join(story(seed))) for seed in (1, 2, 1)]
    assert group_signatures(stored).tolist() == [0, 1, 0]
    assert group_signatures([*stored, signature(" ".join(story(2)))]).tolist() == [0, 1, 0, 1]
    assert group_signatures([]).tolist() == []
