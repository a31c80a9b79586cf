"""Put names on a map so that none covers another or leaves the frame. All lengths are in pixels."""

import textwrap

import numpy as np

LINE = 14
LETTER, CAPITAL = 6.6, 9.0  # generous widths, so that a wider font still fits
GAP = 3


def wrapped(text: str, width: int, lines: int) -> str:
    """At most that many lines of that many characters."""
    cut = textwrap.wrap(text, width) or [""]
    if len(cut) > lines:
        cut[lines - 1] = " ".join(cut[lines - 1 :])[: width - 1].rstrip(", ") + "…"
    return "\n".join(cut[:lines])


def text_size(text: str) -> tuple[float, float]:
    lines = text.split("\n")
    widths = (sum(CAPITAL if letter.isupper() or letter in "mw…" else LETTER for letter in line) for line in lines)
    return max(widths), LINE * len(lines)


def spread(anchors: np.ndarray, sizes: np.ndarray, reaches: np.ndarray, frame: np.ndarray) -> np.ndarray:
    """The centre of each box: the free place nearest to its anchor, or NaN if there is none within its reach.

    Boxes are served in order, so the important ones go first.
    """
    steps = np.mgrid[-300:301:10, -301:302:7].reshape(2, -1).T
    lengths = np.linalg.norm(steps, axis=1)
    steps, lengths = steps[np.argsort(lengths, kind="stable")], np.sort(lengths)
    centres = np.full(anchors.shape, np.nan)
    for box, (anchor, size, reach) in enumerate(zip(anchors, sizes, reaches, strict=True)):
        places = np.clip(anchor + steps[lengths <= reach], size / 2, frame - size / 2)
        for centre, other in zip(centres[:box], sizes, strict=False):
            across, down = (np.abs(places - centre) < (size + other) / 2 + GAP).T
            places = places[~(across & down)]
        if len(places):
            centres[box] = places[0]
    return centres
