"""The pages, by their addresses."""

MAIN_PAGES = ("sigmoid", "softmax", "threshold", "data", "results")
TRAINING_PAGES = ("sigmoid", "softmax")
LESSON_PARTS = {
    "why-sigmoid": 2,
    "perceptron": 2,
    "likelihood": 3,
    "why-log-loss": 3,
    "softmax-by-hand": 4,
    "optimisers": 3,
    "overfitting": 4,
    "odds": 2,
    "confounding": 2,
    "sampling": 1,
}
SCENE_PAGES = (*MAIN_PAGES, *LESSON_PARTS)
COURSE_PAGE = "course"  # a course's scenes are shown at this address too
PAGES = (*SCENE_PAGES, COURSE_PAGE)


def usual_data(page: str) -> str:
    """What a page shows until the visitor has chosen anything."""
    return "grades" if page == "softmax" else "twenty"
