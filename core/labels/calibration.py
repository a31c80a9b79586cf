"""Turn a classifier's scores into chances that mean what they say."""

from dataclasses import dataclass

import numpy as np

SHARPNESSES = np.geomspace(0.1, 40, 50).tolist()
CEILINGS = 1 - np.geomspace(0.001, 0.5, 25)
MAX_ROWS = 3_000  # plenty for two numbers


@dataclass(frozen=True)
class Calibration:
    sharpness: float
    ceiling: float  # even the clearest offer is sometimes filed elsewhere

    def chances(self, scores: np.ndarray) -> np.ndarray:
        """(rows, labels): the softmax of the scores."""
        odds = np.exp(self.sharpness * (scores - scores.max(axis=1, keepdims=True)), dtype=np.float64)
        return odds / odds.sum(axis=1, keepdims=True)

    def confidence(self, scores: np.ndarray) -> np.ndarray:
        """The chance that the best label is the one that a recruiter would give."""
        return self.ceiling * self.chances(scores).max(axis=1)


def calibrate(scores: np.ndarray, codes: np.ndarray) -> Calibration:
    """The calibration that best foretells which of these held-out scores are right."""
    scores, codes = scores[:MAX_ROWS], codes[:MAX_ROWS]
    # Laplace's rule: a few offers with no mistake do not make a certainty.
    right = ((scores.argmax(axis=1) == codes) * len(codes) + 1) / (len(codes) + 2)

    def likelihoods(sharpness: float) -> np.ndarray:
        confidences = np.outer(CEILINGS, Calibration(sharpness, 1).confidence(scores))
        return np.log(confidences) @ right + np.log1p(-confidences) @ (1 - right)

    best = np.argmax([likelihoods(sharpness) for sharpness in SHARPNESSES])
    sharpness, ceiling = divmod(int(best), len(CEILINGS))
    return Calibration(SHARPNESSES[sharpness], float(CEILINGS[ceiling]))
