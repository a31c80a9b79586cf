"""Put names on a map so that none covers another or leaves the frame. All lengths are in pixels."""

import re
import textwrap

import numpy as np

LINE = 14
LETTER, CAPITAL = 6.6, 9.0  # generous widths, so that a wider font still fits
GAP = 3
LAST_PART = re.compile(r", [^,()]*(?=\)?$)| \([^,()]*\)$")
TRIED_AT_ONCE = 400


def wrapped(text: str, width: int, lines: int) -> str:
    """At most that many lines of that many characters."""
    return textwrap.fill(text, width, max_lines=lines, placeholder="…")


def shortened(name: str, width: int, lines: int) -> str:
    """A cluster's name, less as many of its last terms and phrases as it takes to fit."""
    while len(textwrap.wrap(name, width)) > lines and (shorter := LAST_PART.sub("", name, count=1)) != name:
        name = shorter
    return wrapped(name, width, 2)


def text_size(text: str) -> tuple[float, float]:
    lines = text.split("\n")
    widths = (sum(CAPITAL if letter.isupper() or letter in "mw…" else LETTER for letter in line) for line in lines)
    return max(widths), LINE * len(lines)


def spread(anchors: np.ndarray, sizes: np.ndarray, reaches: np.ndarray, frame: np.ndarray) -> np.ndarray:
    """The centre of each box: the free place nearest to its anchor, or NaN if there is none within its reach.

    Boxes are served in order, so the important ones go first.
    """
    steps = np.mgrid[-frame[0] : frame[0] : 10, -frame[1] : frame[1] : 7].reshape(2, -1).T
    lengths = np.linalg.norm(steps, axis=1)
    steps, lengths = steps[np.argsort(lengths, kind="stable")], np.sort(lengths)
    centres = np.full(anchors.shape, np.nan)
    for box, (anchor, size, reach) in enumerate(zip(anchors, sizes, reaches, strict=True)):
        within = np.searchsorted(lengths, reach, "right")
        for start in range(0, within, TRIED_AT_ONCE):
            places = np.clip(anchor + steps[start : min(start + TRIED_AT_ONCE, within)], size / 2, frame - size / 2)
            touching = np.abs(places[:, None] - centres[:box]) < (size + sizes[:box]) / 2 + GAP
            free = places[~(touching[..., 0] & touching[..., 1]).any(axis=1)]
            if len(free):
                centres[box] = free[0]
                break
    return centres
