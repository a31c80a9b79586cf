import numpy as np
import pytest

from offermap.core.labels.calibration import calibrate


def test_confidence_is_the_share_of_right_answers_on_fresh_scores():
    random = np.random.default_rng(0)
    scores = random.normal(0, 0.3, (20_000, 4))
    codes = np.argmax(6 * scores + random.gumbel(size=scores.shape), axis=1)
    confidence = calibrate(scores[:3000], codes[:3000]).confidence(scores[3000:])
    right = scores[3000:].argmax(axis=1) == codes[3000:]
    for band in np.array_split(np.argsort(confidence), 5):
        assert confidence[band].mean() == pytest.approx(right[band].mean(), abs=0.04)


def test_four_right_answers_are_no_certainty():
    scores = np.eye(2)[[0, 1, 0, 1]]
    assert calibrate(scores, np.array([0, 1, 0, 1])).confidence(scores) == pytest.approx(5 / 6, abs=0.02)
