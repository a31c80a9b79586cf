"""The paper's study with labels to learn from: the same classifier and folds on each representation and part."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..cache import derived
from ..progress import Progress, silent
from ..settings import METHODS, PARTS, SpaceSettings
from ..space.geometry import unit
from ..space.methods import PAPER_DIMENSIONS, fit_space, project
from .classification import Classification, classified
from .classifier import TrainingSet

CLASSIFIER, ALL_PARTS = "classifier", "all parts"


@derived("offers", "corpus", "unreviewed_labels")
def compared(analysis: Analysis, by: str, progress: Progress = silent) -> pd.DataFrame:
    """The scores of an analysis's labels, by "representation" or by "part"."""
    compare = {"representation": compare_representations, "part": compare_parts}[by]
    return compare(classified(analysis, progress), progress=progress)


def compare_representations(found: Classification, beta: float = 1, progress: Progress = silent) -> pd.DataFrame:
    """Scores by `representation`: each method's axes, fitted without labels, then the classifier's own features."""
    counts, training = found.corpus.counts, found.training
    scores = {}
    for done, method in enumerate(METHODS):
        progress(f"Learning from {method}", done / len(METHODS))
        space = fit_space(counts[found.corpus.fitted], SpaceSettings(method), PAPER_DIMENSIONS)
        points = unit(project(space, counts[training.examples.training]))
        _, scores[method] = training.cross_validate(points)
    return _table("representation", training, scores | {CLASSIFIER: found.held_out}, beta)


def compare_parts(found: Classification, beta: float = 1, progress: Progress = silent) -> pd.DataFrame:
    """Scores by `part`: each one that the file has, alone, then all together."""
    parts = tuple(part for part in PARTS if getattr(found.offers.columns, part))
    choices = {part: (part,) for part in parts} | ({ALL_PARTS: parts} if len(parts) > 1 else {})
    scores = {}
    for done, (name, chosen) in enumerate(choices.items()):
        progress(f"Learning from {name.replace('_', ' ')}", done / len(choices))
        config = replace(found.training.config, settings=replace(found.training.config.settings, parts=chosen))
        training = replace(found.training, config=config, texts=config.read(found.corpus.text))
        _, table = training.fit_features()
        _, scores[name] = training.cross_validate(table)
    return _table("part", found.training, scores, beta)


def _table(kind: str, training: TrainingSet, scores: dict[str, np.ndarray], beta: float) -> pd.DataFrame:
    rows = []
    for name, held_out in scores.items():
        result = training.score(held_out)
        macro = result.averages(beta).loc["macro"].add_prefix("macro_")
        rows.append({kind: name, "kappa": result.kappa, "accuracy": result.accuracy, **macro})
    return pd.DataFrame(rows)
