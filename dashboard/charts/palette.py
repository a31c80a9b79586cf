"""One colour for each cluster number and each label, of middling lightness so as to show on both themes."""

import colorsys
from collections.abc import Iterable, Mapping

import altair as alt
import numpy as np

from offermap.core.describe.grouping import Grouping

ACCENT = "#2f8fb0"  # a single series, or what is selected
MUTED = "#98a2ab"  # the background of a highlight, and offers with no label
INK = "#78838d"  # rules and notes drawn on a chart

# The first are those that colour-blind readers tell apart best.
_FIRST = (
    *("#3b7dd8", "#f08a24", "#1fa37a", "#d9485f", "#9467d6", "#c9a800", "#38b6d8", "#e377c2", "#9c6b4a", "#7cb518"),
    *("#5a5fb0", "#c4551b", "#2a7f86", "#b03a8c", "#8fa6f0", "#7d8434", "#f2938c", "#5fcfa8", "#c9a0dc", "#d2a06b"),
)
_GOLDEN_TURN = 0.381966  # successive hues stay far apart, however many there are


def cluster_colour(number: int) -> str:
    """Clusters are numbered from 1; 0 stands for none."""
    if number <= len(_FIRST):
        return _FIRST[number - 1] if number > 0 else MUTED
    channels = colorsys.hls_to_rgb(number * _GOLDEN_TURN % 1, (0.42, 0.54, 0.66)[number % 3], 0.55)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def group_colours(grouping: Grouping) -> np.ndarray:
    """A colour for each group, by its code, then that of offers in no group."""
    return np.array([*map(cluster_colour, grouping.numbers or range(1, len(grouping.names) + 1)), MUTED])


def label_colours(labels: Iterable[str]) -> dict[str, str]:
    """Give all of `analysis.labels.categories`, so that a label has the same colour on every page."""
    return {label: cluster_colour(place) for place, label in enumerate(labels, 1)}


def group_scale(grouping: Grouping) -> alt.Scale | None:
    """For a field that holds the names of clusters or labels. Other groups have no colours of their own."""
    if grouping.by not in ("cluster", "label"):
        return None
    return alt.Scale(domain=list(grouping.names), range=group_colours(grouping)[:-1].tolist())


def cluster_scale(names: Mapping[int, str]) -> alt.Scale:
    """For a field that holds the clusters' names."""
    return alt.Scale(domain=list(names.values()), range=[cluster_colour(number) for number in names])


def label_scale(labels: Iterable[str]) -> alt.Scale:
    colours = label_colours(labels)
    return alt.Scale(domain=list(colours), range=list(colours.values()))
