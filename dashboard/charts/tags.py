"""Put names on a map so that none covers another or leaves the frame. All lengths are in pixels."""

import textwrap

import numpy as np

LINE = 14
LETTER, CAPITAL, THIN = 6.8, 9.0, 4.0  # generous widths, so that a wider font still fits
GAP = 4
STEP = 5  # between the places that are tried


def wrapped(text: str, width: int, lines: int) -> str:
    """At most that many lines of about that many characters, as even as they can be."""
    needed = min(len(textwrap.wrap(text, width)), lines)
    narrowest = max([len(text) // max(needed, 1), *map(len, text.split()), 1])
    fitting = (tried for tried in range(narrowest, width) if len(textwrap.wrap(text, tried)) <= needed)
    return textwrap.fill(text, next(fitting, width), max_lines=lines, placeholder="…")


def text_size(text: str) -> tuple[float, float]:
    """The width and the height of some lines."""
    lines = text.split("\n")
    return max(sum(map(_letter_width, line)) for line in lines), LINE * len(lines)


class Board:
    """A frame, and the boxes that have been put in it."""

    def __init__(self, width: float, height: float) -> None:
        self._frame = np.array([width, height])
        self._centres, self._sizes = np.empty((0, 2)), np.empty((0, 2))

    def place(self, anchor: np.ndarray, size: np.ndarray, reach: int) -> np.ndarray | None:
        """Put a box at the free place nearest to `anchor`, and give its centre. None if there is none within reach."""
        steps = np.mgrid[-(reach // STEP) : reach // STEP + 1, -(reach // STEP) : reach // STEP + 1].reshape(2, -1).T
        lengths = STEP * np.linalg.norm(steps, axis=1)
        steps = steps[np.argsort(lengths, kind="stable")[: np.sum(lengths <= reach)]]
        places = np.clip(anchor + STEP * steps, size / 2, self._frame - size / 2)
        touching = np.abs(places[:, None] - self._centres) < (size + self._sizes) / 2 + GAP
        free = places[~touching.all(axis=2).any(axis=1)]
        if not len(free):
            return None
        self._centres, self._sizes = np.vstack([self._centres, free[0]]), np.vstack([self._sizes, size])
        return free[0]


def _letter_width(letter: str) -> float:
    if letter > "\u2e7f":  # Chinese, Japanese and Korean characters are square
        return LINE
    return CAPITAL if letter.isupper() or letter in "mw…" else THIN if letter in " ,.:'ijlt" else LETTER
