"""The recruiter's corrections. Each returns a new analysis, and `undo` takes the last one back."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from .analysis import Analysis
from .clusters.clusterers import distinct_points, fit_rule
from .clusters.partition import Edit
from .errors import OffermapError
from .naming.names import name_clusters
from .settings import MAX_CLUSTERS

MAX_NAME_LENGTH = 80


def rename(analysis: Analysis, cluster: int, name: str) -> Analysis:
    old, name = analysis.name_of(cluster), " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise OffermapError(f"A cluster's name needs 1 to {MAX_NAME_LENGTH} characters.")
    if name == old:
        return analysis
    if name in analysis.names.values():
        raise OffermapError(f"Another cluster is already called “{name}”. Choose another name, or merge the two.")
    return _with_edit(analysis, Edit(f"Renamed “{old}” to “{name}”", (cluster,), {cluster: name}))


def merge(analysis: Analysis, clusters: Iterable[int]) -> Analysis:
    """The merged cluster keeps the lowest number, and a name that the recruiter gave, if there is one."""
    sources = tuple(sorted(set(map(int, clusters))))
    old = [analysis.name_of(cluster) for cluster in sources]
    if len(sources) < 2:
        raise OffermapError("Choose at least two clusters to merge.")
    given = {name for edit in analysis.partition.edits if not edit.moves_offers for name in edit.names.values()}
    merged = np.where(np.isin(analysis.clusters, sources), sources[0], analysis.clusters)
    kept = [name for name in old if name in given]
    names = {sources[0]: kept[0]} if kept else _new_names(analysis, merged, sources, sources[:1])
    return _with_edit(analysis, Edit("Merged " + " and ".join(f"“{name}”" for name in old), sources, names))


def split(analysis: Analysis, cluster: int, parts: int = 2) -> Analysis:
    old, dissimilarity = analysis.name_of(cluster), analysis.settings.clustering.dissimilarity
    fitted = analysis.corpus.fitted
    points = analysis.points[fitted[analysis.clusters[fitted] == cluster]]
    most = min(distinct_points(points, dissimilarity), MAX_CLUSTERS - len(analysis.names) + 1)
    if not 2 <= parts <= most:
        advice = f"Choose from 2 to {most}." if most > 1 else "Its offers are too few or too alike."
        raise OffermapError(f"“{old}” cannot be split into {parts} parts. {advice}")
    rule = fit_rule(points, parts, "kmeans", dissimilarity)
    numbers = np.append(cluster, max(analysis.names) + np.arange(1, rule.owners.max()))
    rule = replace(rule, owners=numbers[rule.owners - 1])
    clusters, moved = analysis.clusters.copy(), analysis.clusters == cluster
    clusters[moved] = rule.place(analysis.points[moved])
    names = _new_names(analysis, clusters, (cluster,), numbers.tolist())
    return _with_edit(analysis, Edit(f"Split “{old}” into {len(names)}", (cluster,), names, rule))


def undo(analysis: Analysis) -> Analysis:
    return replace(analysis, partition=replace(analysis.partition, edits=analysis.partition.edits[:-1]))


def _new_names(analysis: Analysis, clusters: np.ndarray, gone: tuple[int, ...], new: Iterable[int]) -> dict[int, str]:
    names = name_clusters(analysis.offers, analysis.corpus, clusters, analysis.settings.text.excluded_words)
    taken = {name for number, name in analysis.names.items() if number not in gone}
    return {number: f"{names[number]} ({number})" if names[number] in taken else names[number] for number in new}


def _with_edit(analysis: Analysis, edit: Edit) -> Analysis:
    return replace(analysis, partition=replace(analysis.partition, edits=(*analysis.partition.edits, edit)))
