import torch

from micnn.model.config import STANDARD
from micnn.model.network import Scores
from micnn.model.packing import Packed, Segments
from micnn.teacher.lessons import Hinted, Lesson
from micnn.teacher.sentence_grades import read_sentence_grades
from micnn.text.document import read_document


def test_grades_go_to_the_sentences_that_start_at_their_offsets(tmp_path):
    (file := tmp_path / "grades.csv").write_text("id,grades\n007,13c9 31p0\n")
    document = read_document("Rain eased.  Weavers marched.  They plan more.", "en")
    grades = read_sentence_grades(["7", "007"], [document, document], file)
    assert grades[:4].isnan().all()
    assert grades[4:].tolist() == [[1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 1, 0, 0, 0]]


def test_an_unlabelled_article_teaches_its_graded_sentences_and_nothing_else():
    packed = Packed(torch.ones(5, 3), Segments(torch.ones(5, dtype=torch.long)), Segments(torch.tensor([2, 3])))
    grades, unknown = torch.full((5, 7), torch.nan), torch.full((2,), torch.nan)
    grades[3] = torch.tensor([1, 0, 1, 0, 0, 0, 0])
    lesson = Lesson(packed, unknown, unknown, unknown, torch.full((5,), torch.nan), grades).select(torch.tensor([1]))
    scores = Scores(*(torch.zeros(shape, requires_grad=True) for shape in [1, 1, 3, (3, 9)]))
    Hinted.loss(scores, lesson, STANDARD).backward()
    assert not any(logits.grad.any() for logits in scores[:3])
    assert scores.vectors.grad.any(1).tolist() == [False, True, False]
    assert (scores.vectors.grad[1] < 0).nonzero()[:, 0].tolist() == [2, 4]
