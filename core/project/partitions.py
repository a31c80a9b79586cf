"""How the clusters, and the user's edits of them, are saved."""

from typing import Any

from ..clusters.edits import Arrange, Edit, Merge, MoveOffers, Rename, Split
from ..clusters.partition import Partition
from ..clusters.tree import Subcluster
from .records import read_record, write_record


def write_partition(partition: Partition) -> dict[str, Any]:
    """The fitted rules and names, then the edits in order."""
    return {
        "rule": write_record(partition.rule),
        "names": list(partition.fitted_names.items()),
        "subrule": write_record(partition.subrule),
        "subclusters": _write_subclusters(partition.fitted_subclusters),
        "edits": [_write_edit(edit) for edit in partition.edits],
    }


def read_partition(saved: dict[str, Any]) -> Partition:
    """The partition that `write_partition` was given."""
    return Partition(
        read_record(saved["rule"]),
        dict(saved["names"]),
        read_record(saved["subrule"]),
        _read_subclusters(saved["subclusters"]),
        tuple(_read_edit(edit) for edit in saved["edits"]),
    )


def _write_edit(edit: Edit) -> dict[str, Any]:
    match edit:
        case Rename(cluster, name):
            return {"edit": "rename", "cluster": cluster, "name": name}
        case Merge(clusters, name):
            return {"edit": "merge", "clusters": clusters, "name": name}
        case Arrange(names, subclusters):
            return {"edit": "arrange", "names": list(names.items()), "subclusters": _write_subclusters(subclusters)}
        case Split(cluster, rule, names, subrule, subclusters):
            return {
                "edit": "split",
                "cluster": cluster,
                "rule": write_record(rule),
                "names": list(names.items()),
                "subrule": write_record(subrule),
                "subclusters": _write_subclusters(subclusters),
            }
        case MoveOffers(rows, targets, left, cluster, name, emptied):
            moves = {"rows": rows, "targets": targets, "left": left, "emptied": list(emptied.items())}
            return {"edit": "move", "cluster": cluster, "name": name, **moves}


def _read_edit(saved: dict[str, Any]) -> Edit:
    names, subclusters = dict(saved.get("names", ())), _read_subclusters(saved.get("subclusters", ()))
    match saved["edit"]:
        case "rename":
            return Rename(saved["cluster"], saved["name"])
        case "merge":
            return Merge(tuple(saved["clusters"]), saved["name"])
        case "arrange":
            return Arrange(names, subclusters)
        case "split":
            rule = read_record(saved["rule"])
            return Split(saved["cluster"], rule, names, read_record(saved["subrule"]), subclusters)
        case "move":
            left, emptied = tuple(saved["left"]), dict(saved["emptied"])
            return MoveOffers(saved["rows"], saved["targets"], left, saved["cluster"], saved["name"], emptied)
    raise ValueError(f"There is no edit called {saved['edit']}.")


def _write_subclusters(subclusters: dict[int, Subcluster]) -> list[tuple[int, int, str]]:
    return [(number, one.cluster, one.name) for number, one in subclusters.items()]


def _read_subclusters(saved: list[tuple[int, int, str]]) -> dict[int, Subcluster]:
    return {number: Subcluster(cluster, name) for number, cluster, name in saved}
