"""From an analysis to its maps, for the pages and the report alike."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from offermap.core.analysis import Analysis
from offermap.core.describe.grouping import NO_GROUP, Grouping, group_by
from offermap.core.describe.neighbourhood import cluster_layout, neighbourhood
from offermap.core.describe.neighbours import placed_rows
from offermap.core.describe.relations import cluster_correspondence, cluster_tree
from offermap.core.space.axes import Cloud
from offermap.core.space.geometry import centroids
from offermap.core.space.layout import densest
from offermap.dashboard.charts.clusters import tree_chart
from offermap.dashboard.charts.listing import describing_columns
from offermap.dashboard.charts.map import HEIGHT, density, map_chart
from offermap.dashboard.charts.palette import ACCENT, MUTED, cluster_colour, group_colours
from offermap.dashboard.charts.parts import Layers

DRAWN = 4000  # offers drawn one by one
LIT = DRAWN // 2
NAMED = 100  # groups marked on a map
TERMS = 32
CORE = 0.7  # the share of a group's dots that make its island
MANY_NAMES, TALL_HEIGHT = 20, 760  # a map with more names is made taller, to give them room
CLUSTER_HEIGHT = 420  # of one cluster's map, which has few names


def offers_map(analysis: Analysis, by: str = "cluster") -> Layers:
    """The neighbourhood map of the offers in scope, coloured and named by any grouping."""
    positions, grouping, rows = neighbourhood(analysis), group_by(analysis, by), shown_rows(analysis)
    colours = group_colours(grouping)
    notes = _island_notes(rows, positions, grouping, colours)
    height = HEIGHT if len(notes) <= MANY_NAMES else TALL_HEIGHT
    return _map(analysis, rows, positions, grouping, colours, notes, height=height)


def cluster_map(analysis: Analysis, cluster: int) -> Layers:
    """One cluster's offers, coloured and named by sub-cluster."""
    rows, positions = shown_rows(analysis, cluster), cluster_layout(analysis, cluster)
    grouping, colours = subclusters_of(analysis, cluster)
    notes = _island_notes(rows, positions, grouping, colours)
    return _map(analysis, rows, positions, grouping, colours, notes, height=CLUSTER_HEIGHT)


def factor_map(
    analysis: Analysis, axes: tuple[int, int], named: Sequence[str], offers: Cloud, terms: Cloud | None
) -> Layers:
    """A factor plane, with the groups of each grouping in `named` at their centroids. The first colours the dots."""
    positions, groupings = on_plane(analysis.points, axes), [group_by(analysis, by) for by in named]
    notes = [_centroid_notes(analysis, positions, offers.masses, grouping) for grouping in groupings]
    notes += [_term_notes(analysis, terms, axes)] if terms else []
    titles, colours = _axis_titles(analysis.space.shares, axes), group_colours(groupings[0])
    return _map(analysis, shown_rows(analysis), positions, groupings[0], colours, pd.concat(notes), titles)


def highlight_map(analysis: Analysis, positions: np.ndarray, rows: np.ndarray) -> Layers:
    """The first of these rows lit, over a grey sample of the others."""
    shown, clusters = shown_rows(analysis), group_by(analysis, "cluster")
    lit, others = rows[analysis.placed[rows]][:LIT], shown[: DRAWN - LIT]
    others = others[~np.isin(others, lit)]
    points = pd.concat(
        [
            _points(analysis, positions, others, MUTED + "70", _dot_size(len(others)) / 2),
            _points(analysis, positions, lit, ACCENT, 1.3 * _dot_size(len(lit))),
        ]
    )
    return map_chart(points, _island_notes(shown, positions, clusters, group_colours(clusters)))


def cluster_term_map(analysis: Analysis) -> Layers:
    """The clusters and the terms that set them apart, on the first plane of their own correspondence analysis."""
    clusters, terms, shares = cluster_correspondence(analysis)
    axes, grouping = (0, min(1, len(shares) - 1)), group_by(analysis, "cluster")
    codes = np.arange(len(grouping.names))
    named = _group_notes(grouping, group_colours(grouping), codes, on_plane(clusters.coordinates, axes))
    return map_chart(
        pd.DataFrame(),
        pd.concat([named, _term_notes(analysis, terms, axes)]),
        axes=_axis_titles(shares, axes, "differences"),
    )


def cluster_dendrogram(analysis: Analysis) -> Layers:
    """The tree that joins the clusters, the most alike first."""
    numbers, corners = cluster_tree(analysis)
    leaves = [(number, analysis.names[number], analysis.totals[number], cluster_colour(number)) for number in numbers]
    return tree_chart(pd.DataFrame(leaves, columns=["cluster", "name", "size", "colour"]), corners)


def subclusters_of(analysis: Analysis, cluster: int) -> tuple[Grouping, np.ndarray]:
    """The grouping by sub-cluster and its colours, with one cluster's under their short names and in distinct ones."""
    grouping, own = group_by(analysis, "subcluster"), analysis.partition.tree.under(cluster)
    names = tuple(own.get(number, name) for number, name in zip(grouping.numbers, grouping.names, strict=True))
    ranks = {number: rank for rank, number in enumerate(own, 1)}
    colours = [cluster_colour(ranks.get(number, 0)) for number in grouping.numbers]
    return replace(grouping, names=names), np.array([*colours, MUTED])


def shown_rows(analysis: Analysis, cluster: int | None = None) -> np.ndarray:
    """The placed offers in scope, or those of one cluster, in a random order."""
    rows = placed_rows(analysis)
    rows = rows[analysis.in_scope[rows]]
    return rows if cluster is None else rows[analysis.clusters[rows] == cluster]


def on_plane(coordinates: np.ndarray, axes: tuple[int, int]) -> np.ndarray:
    """Two columns. One axis given twice is drawn as a line, not as a diagonal."""
    return coordinates[:, axes] * np.array([1, axes[0] != axes[1]], coordinates.dtype)


def _map(
    analysis: Analysis,
    rows: np.ndarray,
    positions: np.ndarray,
    grouping: Grouping,
    colours: np.ndarray,
    notes: pd.DataFrame,
    axes: tuple[str, str] | None = None,
    height: int = HEIGHT,
) -> Layers:
    drawn = rows[:DRAWN]
    cells = density(positions[rows], grouping.codes[rows] % len(colours), colours) if len(rows) > DRAWN else None
    points = _points(analysis, positions, drawn, colours[grouping.codes[drawn]], _dot_size(len(drawn)))
    return map_chart(points, notes, cells, axes, height)


def _points(
    analysis: Analysis, positions: np.ndarray, rows: np.ndarray, colours: np.ndarray | str, size: float
) -> pd.DataFrame:
    hover, (x, y) = describing_columns(analysis, rows), positions[rows].T
    hover.insert(2, "Sub-cluster", [analysis.subcluster(number).name for number in analysis.subclusters[rows]])
    return hover.assign(x=x, y=y, colour=colours, size=size, pick=[f"offer {row}" for row in rows])


def _dot_size(count: int) -> float:
    return float(np.clip(1300 / np.sqrt(max(count, 1)), 18, 110))


def _island_notes(rows: np.ndarray, positions: np.ndarray, grouping: Grouping, colours: np.ndarray) -> pd.DataFrame:
    """Each group's name where its offers are thickest: its mean may well fall between two islands."""
    codes = grouping.codes[rows]
    present = _largest(codes)
    members = [positions[rows[codes == code][:DRAWN]] for code in present]
    places = np.reshape([densest(own) for own in members], (-1, 2))
    radii = [np.quantile(np.abs(own[:, 1] - place[1]), CORE) for own, place in zip(members, places, strict=True)]
    return _group_notes(grouping, colours, present, places).assign(radius=radii)


def _centroid_notes(analysis: Analysis, positions: np.ndarray, masses: np.ndarray, grouping: Grouping) -> pd.DataFrame:
    """Each group's name as a supplementary point of a factor plane."""
    fitted, colours = analysis.corpus.fitted, group_colours(grouping)
    present = _largest(grouping.codes[fitted])
    centres = centroids(positions[fitted], grouping.codes[fitted] % len(colours), len(colours), masses)
    return _group_notes(grouping, colours, present, centres[present])


def _term_notes(analysis: Analysis, terms: Cloud, axes: tuple[int, int]) -> pd.DataFrame:
    """The terms that contribute most to each of the plane's four ends, in turn."""
    ends = pd.concat(pd.Series(terms.end(axis, sign, TERMS // 4)) for axis in axes for sign in (1, -1))
    strongest = ends.sort_index(kind="stable").unique()
    x, y = on_plane(terms.coordinates[strongest], axes).T
    texts, picks = [analysis.corpus.vocabulary.terms[term] for term in strongest], [f"term {n}" for n in strongest]
    return pd.DataFrame({"x": x, "y": y, "text": texts, "kind": "term", "pick": picks, "badge": "", "colour": MUTED})


def _group_notes(grouping: Grouping, colours: np.ndarray, codes: np.ndarray, places: np.ndarray) -> pd.DataFrame:
    is_cluster = grouping.by == "cluster"
    return pd.DataFrame(
        {
            "x": places[:, 0],
            "y": places[:, 1],
            "text": [grouping.names[code] for code in codes],
            "kind": "cluster" if grouping.numbers else "label",
            "pick": [f"group {code} {grouping.by}" for code in codes],
            "badge": [str(grouping.numbers[code]) if is_cluster else "" for code in codes],
            "colour": colours[codes],
        }
    )


def _largest(codes: np.ndarray) -> np.ndarray:
    present, sizes = np.unique(codes[codes != NO_GROUP], return_counts=True)
    return present[np.argsort(-sizes, kind="stable")[:NAMED]]


def _axis_titles(shares: np.ndarray, axes: tuple[int, int], whole: str = "inertia") -> tuple[str, str]:
    across, up = (f"Axis {axis + 1} ({shares[axis]:.1%} of the {whole})" for axis in axes)
    return across, up if axes[0] != axes[1] else ""
