"""What an evaluation is made of, and what the paper found."""

from micnn.errors import MicnnError

FOLDS = 5
# Table 3.
METHODS = {
    "word-list": "Word list",
    "svm": "SVM",
    "cnn": "CNN",
    "mi-svm": "MI-SVM",
    "gicf": "GICF",
    "mi-cnn-max": "MI-CNN (max)",
    "mi-cnn-average": "MI-CNN (average)",
    "mi-cnn": "MI-CNN (context + k-max)",
    "standard": "MI-CNN (standard)",
}
# Table 4 and Figure 4: the ways to choose an article's key sentences.
CHOOSERS = {"by-mi-cnn": "MI-CNN", "by-keywords": "Keywords", "by-start-end": "Start/end", "by-chance": "Random"}
STEPS = (*METHODS, "table-4", "figure-4", "table-5", "coding", "held-out")

# Wang et al. (2016), Tables 3 and 4, on the GSR corpus: precision, recall and F1, each with its deviation.
PAPER_FIGURES = {
    "svm": ((0.818, 0.019), (0.720, 0.008), (0.765, 0.009)),
    "mi-svm": ((0.724, 0.030), (0.584, 0.017), (0.646, 0.018)),
    "cnn": ((0.732, 0.033), (0.783, 0.026), (0.756, 0.007)),
    "gicf": ((0.833, 0.019), (0.421, 0.090), (0.553, 0.086)),
    "mi-cnn-max": ((0.685, 0.030), (0.730, 0.029), (0.706, 0.018)),
    "mi-cnn-average": ((0.731, 0.069), (0.789, 0.042), (0.759, 0.026)),
    "mi-cnn": ((0.742, 0.036), (0.813, 0.041), (0.775, 0.006)),
    "by-keywords": ((0.755, 0.021), (0.638, 0.017), (0.692, 0.018)),
    "by-chance": ((0.681, 0.026), (0.433, 0.019), (0.551, 0.018)),
    "by-start-end": ((0.751, 0.022), (0.555, 0.026), (0.638, 0.019)),
    "by-mi-cnn": ((0.761, 0.015), (0.635, 0.024), (0.693, 0.019)),
}


def steps_named(names: list[str]) -> list[str]:
    """Read step names, which may also be joined by commas."""
    steps = [name.strip().lower() for joined in names for name in joined.split(",") if name.strip()]
    for step in steps:
        if step not in STEPS:
            raise MicnnError(f"There is no method or step '{step}'. Choose from: {', '.join(STEPS)}.")
    return steps
