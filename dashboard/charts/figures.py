"""From an analysis to its maps, for the pages and the report alike."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from offermap.core.analysis import Analysis
from offermap.core.describe.neighbours import placed_rows
from offermap.core.describe.relations import cluster_correspondence, cluster_tree
from offermap.core.space.axes import Cloud
from offermap.core.space.geometry import centroids
from offermap.core.space.layout import densest
from offermap.dashboard.charts.clusters import tree_chart
from offermap.dashboard.charts.listing import describing_columns
from offermap.dashboard.charts.map import Layers, density, map_chart
from offermap.dashboard.charts.palette import ACCENT, MUTED, cluster_colour, label_colours

DRAWN = 4000  # offers drawn one by one
LIT = DRAWN // 2
NAMED = 60  # groups named on a map
TERMS = 32


@dataclass(frozen=True, eq=False)
class Groups:
    """What colours a map. Groups are numbered from 1, and 0 stands for none."""

    kind: str
    numbers: np.ndarray  # (offers,)
    names: dict[int, str]
    colours: np.ndarray  # by number


def by_cluster(analysis: Analysis) -> Groups:
    colours = [cluster_colour(number) for number in range(max(analysis.names) + 1)]
    return Groups("cluster", analysis.clusters, analysis.names, np.array(colours))


def by_label(analysis: Analysis) -> Groups:
    labels = analysis.offers.labels
    colours = [MUTED, *label_colours(labels.categories).values()]
    return Groups("label", labels.codes.astype(int) + 1, dict(enumerate(labels.categories, 1)), np.array(colours))


def offers_map(
    analysis: Analysis, positions: np.ndarray, groups: Groups, notes: pd.DataFrame, axes: tuple[str, str] | None = None
) -> Layers:
    rows = placed_rows(analysis)
    drawn = rows[:DRAWN]
    cells = density(positions[rows], groups.numbers[rows], groups.colours) if len(rows) > DRAWN else None
    points = _points(analysis, positions, drawn, groups.colours[groups.numbers[drawn]], _dot_size(len(drawn)))
    return map_chart(points, notes, cells, axes)


def highlight_map(analysis: Analysis, positions: np.ndarray, rows: np.ndarray) -> Layers:
    """The first of these rows lit, over a grey sample of the others."""
    lit, others = rows[analysis.placed[rows]][:LIT], placed_rows(analysis)[: DRAWN - LIT]
    others = others[~np.isin(others, lit)]
    points = pd.concat(
        [
            _points(analysis, positions, others, MUTED + "70", _dot_size(len(others)) / 2),
            _points(analysis, positions, lit, ACCENT, 1.3 * _dot_size(len(lit))),
        ]
    )
    return map_chart(points, island_notes(analysis, positions, by_cluster(analysis)))


def cluster_term_map(analysis: Analysis) -> Layers:
    clusters, terms, shares = cluster_correspondence(analysis)
    axes = (0, min(1, len(shares) - 1))
    numbers = np.array(list(analysis.names))
    named = _group_notes(by_cluster(analysis), numbers, on_plane(clusters.coordinates, axes))[:NAMED]
    notes = pd.concat([named, term_notes(analysis, terms, axes)], ignore_index=True)
    return map_chart(pd.DataFrame(), notes, axes=axis_titles(shares, axes))


def cluster_dendrogram(analysis: Analysis) -> Layers:
    numbers, corners = cluster_tree(analysis)
    leaves = [(number, analysis.names[number], analysis.sizes[number], cluster_colour(number)) for number in numbers]
    return tree_chart(pd.DataFrame(leaves, columns=["cluster", "name", "offers", "colour"]), corners)


def island_notes(analysis: Analysis, positions: np.ndarray, groups: Groups) -> pd.DataFrame:
    """Each group's name where its offers are thickest: its mean may well fall between two islands."""
    rows = placed_rows(analysis)
    present = _largest(groups.numbers[rows])
    places = [densest(positions[rows[groups.numbers[rows] == number]]) for number in present]
    return _group_notes(groups, present, np.reshape(places, (-1, 2)))


def centroid_notes(analysis: Analysis, positions: np.ndarray, masses: np.ndarray, groups: Groups) -> pd.DataFrame:
    """Each group's name as a supplementary point of a factor plane."""
    numbers = groups.numbers[analysis.corpus.fitted]
    present = _largest(numbers)
    centres = centroids(positions[analysis.corpus.fitted], numbers, len(groups.colours), masses)
    return _group_notes(groups, present, centres[present])


def term_notes(analysis: Analysis, terms: Cloud, axes: tuple[int, int]) -> pd.DataFrame:
    """The terms that contribute most to each of the plane's four ends, in turn."""
    ends = pd.concat(pd.Series(terms.end(axis, sign, TERMS // 4)) for axis in axes for sign in (1, -1))
    strongest = ends.sort_index(kind="stable").unique()
    texts = [analysis.corpus.vocabulary.terms[term] for term in strongest]
    return _notes("term", strongest, texts, on_plane(terms.coordinates[strongest], axes)).assign(badge="", colour=MUTED)


def on_plane(coordinates: np.ndarray, axes: tuple[int, int]) -> np.ndarray:
    """Two columns. One axis given twice is drawn as a line, not as a diagonal."""
    return coordinates[:, axes] * np.array([1, axes[0] != axes[1]], coordinates.dtype)


def axis_titles(shares: np.ndarray, axes: tuple[int, int]) -> tuple[str, str]:
    across, up = (f"Axis {axis + 1} ({shares[axis]:.1%} of the inertia)" for axis in axes)
    return across, up if axes[0] != axes[1] else ""


def picked_rows(analysis: Analysis, pick: str) -> tuple[np.ndarray, str]:
    """The placed offers behind a mark, and how to say which they are."""
    kind, number = pick.split()[0], int(pick.split()[1])
    rows = placed_rows(analysis)
    if kind == "offer":
        return np.array([number]), "clicked"
    if kind == "term":
        counts = analysis.corpus.counts
        uses = (counts.title[:, [number]] + counts.body[:, [number]]).toarray()[:, 0]
        return rows[uses[rows] > 0], f"with the term “{analysis.corpus.vocabulary.terms[number]}”"
    groups = by_cluster(analysis) if kind == "cluster" else by_label(analysis)
    return rows[groups.numbers[rows] == number], f"in the {kind} “{groups.names[number]}”"


def brushed_rows(analysis: Analysis, positions: np.ndarray, brush: dict[str, Sequence[float]]) -> np.ndarray:
    """Every placed offer inside the box, drawn or not."""
    rows, (low, high) = placed_rows(analysis), np.sort([brush["x"], brush["y"]]).T
    return rows[((low <= positions[rows]) & (positions[rows] <= high)).all(axis=1)]


def _points(
    analysis: Analysis, positions: np.ndarray, rows: np.ndarray, colours: np.ndarray | str, size: float
) -> pd.DataFrame:
    x, y = positions[rows].T
    picks = [f"offer {row}" for row in rows]
    return describing_columns(analysis, rows).assign(x=x, y=y, colour=colours, size=size, pick=picks)


def _dot_size(count: int) -> float:
    return float(np.clip(1300 / np.sqrt(max(count, 1)), 18, 110))


def _largest(numbers: np.ndarray) -> np.ndarray:
    present, sizes = np.unique(numbers[numbers > 0], return_counts=True)
    return present[np.argsort(-sizes, kind="stable")[:NAMED]]


def _group_notes(groups: Groups, numbers: np.ndarray, places: np.ndarray) -> pd.DataFrame:
    notes = _notes(groups.kind, numbers, [groups.names[number] for number in numbers], places)
    return notes.assign(badge=numbers.astype(str) if groups.kind == "cluster" else "", colour=groups.colours[numbers])


def _notes(kind: str, numbers: np.ndarray, texts: list[str], places: np.ndarray) -> pd.DataFrame:
    picks = [f"{kind} {number}" for number in numbers]
    return pd.DataFrame({"x": places[:, 0], "y": places[:, 1], "text": texts, "kind": kind, "pick": picks})
