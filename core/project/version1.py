"""Read a file of format version 1, by that format's own names, whatever today's classes are called.

Its offers keep their saved coordinates, so they keep their clusters. `version1_model` deals with new offers.
"""

from typing import Any

import numpy as np
from scipy import sparse

from ..analysis import Analysis
from ..clusters.partition import Partition
from ..clusters.rule import Rule
from ..clusters.suggestion import Suggestion
from ..editing import with_subclusters
from ..fitting import remember_corpus
from ..offers import Columns, Offers
from ..settings import Filter, Settings
from .members import Members
from .version1_model import todays_model

# The fields whose value is the name of an array or a table in the archive.
_MEMBER_FIELDS = {
    *("table", "points", "boilerplate", "unknown", "included", "order", "fitted", "originals", "foreign"),
    *("term_weights", "views", "centre", "axes", "shares", "singular_values"),
    *("weights", "biases", "owners", "tried", "scores"),
}


def read_version_1(manifest: dict[str, Any], members: Members) -> Analysis:
    """The analysis that a manifest of version 1 describes."""
    saved = _unpacked(manifest["analysis"], members)
    offers, settings, points = _offers(saved["offers"]), _settings(saved["settings"]), saved["points"]
    _check_sizes(saved, offers)
    corpus, space = todays_model(offers, settings.text, saved["corpus"], saved["space"], points)
    found = saved["suggestion"]
    analysis = Analysis(
        offers=offers,
        settings=settings,
        corpus=corpus,
        space=space,
        points=points,
        partition=_partition(saved["partition"]),
        suggestion=found and Suggestion(found["clusters"], found["tried"], found["scores"]),
        fit_notices=tuple(saved["fit_notices"]),
        tuned_on_labels=saved["tuned_on_labels"],
        decisions=dict(saved["decisions"]),
    )
    analysis = with_subclusters(analysis)
    analysis.results()  # parts that do not fit together fail here, rather than on some page
    return remember_corpus(analysis)


def _unpacked(packed: Any, members: Members, field: str = "") -> Any:
    """Records as dictionaries, with their arrays and tables read. Version 1 wrote a dictionary as a list of pairs."""
    match packed:
        case {"fields": fields}:
            return {name: _unpacked(value, members, name) for name, value in fields.items()}
        case {"shape": shape, "arrays": names}:
            matrix = sparse.csr_array(tuple(map(members.get, names)), shape=tuple(shape))
            matrix.check_format()  # SciPy trusts indices, and would read out of bounds
            return matrix
        case list():
            return [_unpacked(item, members, field) for item in packed]
        case str() if field in _MEMBER_FIELDS and packed.endswith((".npy", ".parquet")):
            return members.get(packed)
    return packed


def _offers(saved: dict[str, Any]) -> Offers:
    roles = {role: (name,) for role, name in saved["columns"].items() if name is not None}
    if not {name for (name,) in roles.values()} <= set(saved["table"].columns):
        raise ValueError("A column is missing.")
    return Offers(saved["table"], Columns.from_roles(roles), saved["name"], tuple(saved["notices"]))


def _settings(saved: dict[str, Any]) -> Settings:
    flat = saved["text"] | saved["space"] | saved["clustering"]
    flat["filters"] = [Filter(kept["column"], kept["values"]) for kept in flat["filters"]]
    return Settings().change(**flat)


def _partition(saved: dict[str, Any]) -> Partition:
    partition = Partition(_rule(saved["rule"]), dict(saved["fitted_names"]))
    for edit in saved["edits"]:
        rule = edit["rule"] and _rule(edit["rule"])
        partition = partition.with_regrouping(tuple(edit["sources"]), dict(edit["names"]), rule)
    return partition


def _rule(saved: dict[str, Any]) -> Rule:
    return Rule(saved["weights"], saved["biases"], saved["owners"], saved["cosine"])


def _check_sizes(saved: dict[str, Any], offers: Offers) -> None:
    corpus = saved["corpus"]
    vocabulary, counts = corpus["vocabulary"], corpus["counts"]
    by_offer = [saved["points"], counts["unknown"], *map(corpus.get, ("included", "order", "originals", "foreign"))]
    by_term = [vocabulary["stems"], vocabulary["terms"], saved["space"]["term_weights"]]
    shapes = {(len(rows), len(terms)) for rows in [offers, *by_offer] for terms in by_term}
    rows = np.array([*corpus["fitted"], *dict(saved["decisions"])])
    if shapes | {counts["title"].shape} != {counts["body"].shape} or not np.isin(rows, range(len(offers))).all():
        raise ValueError("Its parts are of different sizes.")
