"""The user's corrections. Each returns a new analysis, and `undo` takes the last one back."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from .analysis import Analysis
from .clusters import edits
from .clusters.agreement import UNPLACED
from .clusters.clusterers import distinct_points, fit_rule
from .clusters.partition import Partition
from .clusters.subrule import Subrule
from .clusters.tree import Subcluster, Tree
from .errors import OffermapError
from .naming.names import name_groups, name_parts
from .naming.sample import Sample, Sampler
from .naming.subclusters import find_subclusters
from .naming.wording import MAX_LENGTH
from .settings import MAX_CLUSTERS

MAX_NAME_LENGTH = 80  # of one that a user gives: a line of a table
MAX_SUBCLUSTERS = 20  # in one cluster: more cannot be told apart on its map
OWN_CLUSTER = 0  # as a sub-cluster's destination: it becomes a cluster
Line = tuple[int, str, int | None]  # of the tree's table: a number, a name, and a cluster to go into


def rename(analysis: Analysis, cluster: int, name: str) -> Analysis:
    """Give a cluster a name of your own."""
    old, name = analysis.name_of(cluster), _checked(name)
    if name == old:
        return analysis
    if name in analysis.names.values():
        raise OffermapError(f"Another cluster is already called “{name}”. Choose another name, or merge the two.")
    return _with_edit(analysis, edits.Rename(int(cluster), name))


def merge(analysis: Analysis, clusters: Iterable[int]) -> Analysis:
    """Make one cluster of several. It keeps the lowest number, and a name that you gave, if there is one."""
    sources = tuple(sorted(set(map(int, clusters))))
    old = [analysis.name_of(cluster) for cluster in sources]
    if len(sources) < 2:
        raise OffermapError("Choose at least two clusters to merge.")
    given = [name for name in old if name in analysis.partition.given_names]
    merged = np.where(np.isin(analysis.clusters, sources), sources[0], UNPLACED)
    others = set(analysis.names.values()) - set(old)
    name = given[0] if given else name_groups(_samples(analysis, merged), others)[sources[0]]
    return _with_edit(analysis, edits.Merge(sources, name))


def split(analysis: Analysis, cluster: int, parts: int = 2) -> Analysis:
    """Cut a cluster into separate clusters, whose names start with its own. To keep it whole, use `subdivide`."""
    points = _points_to_split(analysis, cluster, parts, MAX_CLUSTERS - len(analysis.names) + 1)
    rule = fit_rule(points, parts, "kmeans", analysis.settings.clustering.dissimilarity)
    numbers = np.append(cluster, max(analysis.names) + np.arange(1, rule.owners.max()))
    rule = replace(rule, owners=numbers[rule.owners - 1])
    clusters, inside = np.full_like(analysis.clusters, UNPLACED), analysis.clusters == cluster
    clusters[inside] = rule.place(analysis.points[inside])
    samples, whole = _samples(analysis, clusters), analysis.names[cluster]
    others = set(analysis.names.values()) - {whole}
    names = name_parts(
        whole, samples, others, MAX_NAME_LENGTH if whole in analysis.partition.given_names else MAX_LENGTH
    )
    subrule, subclusters = _subclusters(analysis, samples)
    return _with_edit(analysis, edits.Split(int(cluster), rule, names, subrule, subclusters))


def subdivide(analysis: Analysis, cluster: int, parts: int = 2) -> Analysis:
    """Share a cluster's offers out anew among that many sub-clusters. The cluster and its name stay above them."""
    _points_to_split(analysis, cluster, parts, MAX_SUBCLUSTERS)
    samples = _samples(analysis, np.where(analysis.clusters == cluster, cluster, UNPLACED))
    subrule, subclusters = _subclusters(analysis, samples, parts)
    return _with_edit(analysis, edits.Split(int(cluster), None, {}, subrule, subclusters))


def move_offers(analysis: Analysis, rows: Sequence[int] | np.ndarray, cluster: int | str) -> Analysis:
    """Move the offers at these positions, with their reposts, to a cluster. A new name makes a new cluster."""
    (number, name), asked = _destination(analysis, cluster), np.asarray(rows, np.int64)
    if not len(asked) or asked.min() < 0 or asked.max() >= len(analysis.offers):
        raise OffermapError(f"Choose the offers to move by their rows, from 0 to {len(analysis.offers) - 1:,}.")
    if not analysis.placed[asked].any():
        raise OffermapError("These offers cannot be moved, because they are in no cluster.")
    moved = np.flatnonzero(analysis.same_jobs(asked) & analysis.placed & (analysis.clusters != number))
    if not len(moved):
        return analysis
    edit = edits.move_offers(analysis.partition.tree, analysis.subclusters, analysis.points, moved, number, name)
    return _with_edit(analysis, edit)


def edit_tree(analysis: Analysis, clusters: Iterable[Line] = (), subclusters: Iterable[Line] = ()) -> Analysis:
    """Rename, merge and move on both levels, as one edit.

    Args:
        analysis: What to edit.
        clusters: Lines of (number, name, into). `into` is the cluster to merge with, or None. Clusters that end up
            with one name merge too.
        subclusters: Lines of (number, name, into). `into` is the cluster to move to, None to stay, or 0 to become
            a cluster. Sub-clusters that end up with one name in one cluster merge.
    """
    tree = analysis.partition.tree
    names, heirs = _merged_names(analysis, clusters)
    wanted = {number: replace(one, cluster=heirs[one.cluster]) for number, one in tree.subclusters.items()}
    for number, name, into in subclusters:
        old, name = analysis.subcluster(number), _checked(name)
        if into == OWN_CLUSTER:
            numbers = {held: cluster for cluster, held in names.items()}
            cluster = numbers.get(name, max(*tree.names, *names) + 1)
            names[cluster] = name
        else:
            analysis.name_of(into or old.cluster)
            cluster = heirs[into or old.cluster]
        wanted[number] = Subcluster(cluster, name)
    filled = {one.cluster for one in wanted.values()}
    _check_room(len(filled))
    edit = edits.Arrange(
        {number: name for number, name in names.items() if number in filled and name != tree.names.get(number)},
        {number: one for number, one in wanted.items() if one != tree.subclusters[number]},
    )
    return _with_edit(analysis, edit) if edit.names or edit.subclusters else analysis


def with_subclusters(analysis: Analysis) -> Analysis:
    """Give a lower level to an analysis that was saved with the top one alone. Its clusters and edits stay."""
    old = analysis.partition
    clusters = map(Tree.clusters_of, old.trees, old.replay(analysis.fitted_subclusters, analysis.evidence))
    fitted = find_subclusters(_samples(analysis, next(clusters)), analysis.evidence)
    analysis = replace(analysis, partition=Partition(old.rule, old.fitted_names, *fitted))
    for edit, after in zip(old.edits, clusters, strict=True):
        if isinstance(edit, edits.Split):
            samples = _samples(analysis, np.where(np.isin(after, list(edit.names)), after, UNPLACED))
            edit = edits.Split(edit.cluster, edit.rule, edit.names, *_subclusters(analysis, samples))
        analysis = _with_edit(analysis, edit)
    return analysis


def undo(analysis: Analysis) -> Analysis:
    """Take back the last edit of the clusters."""
    return replace(analysis, partition=replace(analysis.partition, edits=analysis.partition.edits[:-1]))


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise OffermapError(f"A cluster's name needs 1 to {MAX_NAME_LENGTH} characters.")
    return name


def _destination(analysis: Analysis, cluster: int | str) -> tuple[int, str]:
    """The number and the name of a cluster that is given by either, and that may be new."""
    if not isinstance(cluster, str):
        return int(cluster), analysis.name_of(cluster)
    name, numbers = _checked(cluster), {name: number for number, name in analysis.names.items()}
    _check_room(len({*numbers, name}))
    return numbers.get(name, max(analysis.names) + 1), name


def _check_room(clusters: int) -> None:
    if clusters > MAX_CLUSTERS:
        raise OffermapError(f"There can be at most {MAX_CLUSTERS} clusters. Merge some first.")


def _merged_names(analysis: Analysis, lines: Iterable[Line]) -> tuple[dict[int, str], dict[int, int]]:
    """The names of the clusters that remain and, for every cluster, the one that takes its offers."""
    names, mergers = dict(analysis.names), []
    for number, name, into in lines:
        analysis.name_of(number)
        analysis.name_of(into or number)
        names[number] = _checked(name)
        mergers.append((number, into or number))
    first_holders = {name: number for number, name in reversed(names.items())}
    heirs = {number: first_holders[name] for number, name in names.items()}
    for number, into in mergers:
        heirs = {cluster: heirs[into] if heir == heirs[number] else heir for cluster, heir in heirs.items()}
    return {heir: names[heir] for heir in heirs.values()}, heirs


def _points_to_split(analysis: Analysis, cluster: int, parts: int, room: int) -> np.ndarray:
    """The cluster's fitted points, if they can fill that many parts."""
    name, fitted = analysis.name_of(cluster), analysis.corpus.fitted
    points = analysis.points[fitted[analysis.clusters[fitted] == cluster]]
    most = min(distinct_points(points, analysis.settings.clustering.dissimilarity), room) if len(points) else 0
    if not 2 <= parts <= most:
        advice = f"Choose from 2 to {most}." if most > 1 else "Its offers are too few or too alike."
        raise OffermapError(f"“{name}” cannot be split into {parts} parts. {advice}")
    return points


def _samples(analysis: Analysis, clusters: np.ndarray) -> dict[int, Sample]:
    return Sampler(analysis.offers, analysis.corpus, analysis.settings.text.excluded_words).samples(clusters)


def _subclusters(
    analysis: Analysis, samples: dict[int, Sample], parts: int | None = None
) -> tuple[Subrule, dict[int, Subcluster]]:
    return find_subclusters(samples, analysis.evidence, max(analysis.partition.tree.subclusters) + 1, parts)


def _with_edit(analysis: Analysis, edit: edits.Edit) -> Analysis:
    return replace(analysis, partition=analysis.partition.edited(edit))
