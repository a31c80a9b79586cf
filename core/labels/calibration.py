"""Turn a classifier's scores into chances that mean what they say."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

START = (6, 0.95)  # a usual sharpness and ceiling
BOUNDS = ((0.1, 40), (0.5, 0.999))  # from chances that are all equal to near certainty
MAX_ROWS = 3_000  # plenty for two numbers


@dataclass(frozen=True)
class Calibration:
    """Temperature scaling under a ceiling, which scikit-learn's calibrators do not have."""

    sharpness: float  # the inverse of the temperature
    ceiling: float  # even the clearest offer is sometimes filed elsewhere

    def chances(self, scores: np.ndarray) -> np.ndarray:
        """Each label's chance, of shape (rows, labels)."""
        return softmax(self.sharpness * scores.astype(np.float64), axis=1)

    def confidence(self, scores: np.ndarray) -> np.ndarray:
        """The chance that the best label is the one that a recruiter would give."""
        return self.ceiling * self.chances(scores).max(axis=1)


def calibrate(scores: np.ndarray, codes: np.ndarray) -> Calibration:
    """The calibration that best foretells which of these held-out scores are right."""
    scores, codes = scores[:MAX_ROWS], codes[:MAX_ROWS]
    is_right = scores.argmax(axis=1) == codes
    # Laplace's rule: a few offers with no mistake do not make a certainty.
    targets = (is_right * len(codes) + 1) / (len(codes) + 2)

    def log_loss(parameters: np.ndarray) -> float:
        confidence = Calibration(*parameters).confidence(scores)
        return -float(targets @ np.log(confidence) + (1 - targets) @ np.log1p(-confidence))

    sharpness, ceiling = minimize(log_loss, START, method="L-BFGS-B", bounds=BOUNDS).x
    return Calibration(float(sharpness), float(ceiling))
