"""All that a user can change, each with the sentence that the history shows for it.

A sentence takes the analysis as it was before, and the action's own arguments.
"""

from dataclasses import replace
from typing import Any

from .. import adding, editing
from ..analysis import Analysis
from ..describe import occupations, own_skills, pay, scoping
from ..labels import cleaning, decisions, splitting
from ..offers import Offers, Upload
from ..phrasing import quoted_with_and
from ..scope import Scope
from ..settings import Filter
from . import refits
from .calls import action

LONGEST_TITLE = 60  # characters, so that a step of the history takes one line
SETTING_NAMES = {
    "clusters": "number of clusters",
    "excluded_words": "words to ignore",
    "parts": "parts to read",
    "min_offers": "least offers for a term",
    "fit_offers": "most offers to learn from",
    "clusterer": "way of clustering",
}


@action(refits.change_settings, refit=True)
def change_settings(before: Analysis, tuned_on_labels: bool | None = None, **changes: Any) -> str:
    old, new = before.settings.flat(), before.settings.change(**changes).flat()
    changed = [
        f"the {SETTING_NAMES.get(name, name.replace('_', ' '))} to {_spelt(value, 'automatic')}"
        for name, value in new.items()
        if value != old[name]
    ]
    return f"Set {'; '.join(changed)}" if changed else "Kept the settings"


@action(refits.choose_columns, refit=True)
def choose_columns(before: Analysis, **roles: Any) -> str:
    chosen = [f"the {role.replace('_', ' ')} column to {_spelt(name, 'none')}" for role, name in roles.items()]
    return f"Set {'; '.join(chosen)}"


@action(editing.rename)
def rename_cluster(before: Analysis, cluster: int, name: str) -> str:
    return f"Renamed “{before.name_of(cluster)}” to “{name}”"


@action(editing.merge)
def merge_clusters(before: Analysis, clusters: list[int]) -> str:
    return f"Merged {quoted_with_and(map(before.name_of, clusters))}"


@action(editing.split)
def split_cluster(before: Analysis, cluster: int, parts: int = 2) -> str:
    return f"Split “{before.name_of(cluster)}” into {parts}"


@action(editing.subdivide)
def subdivide_cluster(before: Analysis, cluster: int, parts: int = 2) -> str:
    return f"Split “{before.name_of(cluster)}” into {parts} sub-clusters"


@action(editing.edit_tree)
def edit_tree(before: Analysis, **lines: Any) -> str:
    return editing.edit_tree(before, **lines).partition.last_edit


@action(editing.move_offers)
def move_offers(before: Analysis, rows: list[int], cluster: int | str) -> str:
    moved = offer_called(before, rows[0]) if len(rows) == 1 else f"{len(rows):,} offers"
    return f"Moved {moved} to “{cluster if isinstance(cluster, str) else before.name_of(cluster)}”"


@action(decisions.decide)
def decide_label(before: Analysis, row: int, label: str) -> str:
    return f"Labelled {offer_called(before, row)} as “{label}”"


@action(decisions.take_back)
def take_back_label(before: Analysis, row: int) -> str:
    return f"Took back the label of {offer_called(before, row)}"


@action(scoping.set_scope)
def set_scope(before: Analysis, **changes: Any) -> str:
    scope = replace(before.scope, **{name: value for name, value in changes.items() if value is not None})
    if scope.unit != before.scope.unit:
        return f"Counted {scope.unit}"
    return "Looked at all the offers" if scope.is_whole else f"Looked at a part ({'; '.join(scope.conditions())})"


@action(decisions.decide_jobs)
def decide_labels(before: Analysis, rows: list[int], labels: str | list[str]) -> str:
    distinct = {labels} if isinstance(labels, str) else set(labels)
    jobs = _jobs_called(before, rows)
    return f"Labelled {jobs} as “{distinct.pop()}”" if len(distinct) == 1 else f"Settled the labels of {jobs}"


@action(decisions.take_back_jobs)
def take_back_labels(before: Analysis, rows: list[int]) -> str:
    return f"Took back the decision on {_jobs_called(before, rows)}"


@action(cleaning.rename_labels)
def rename_labels(before: Analysis, names: dict[str, str | None]) -> str:
    changes = {old: new for old, new in names.items() if new != old}
    if len(changes) != 1:
        return f"Changed {len(changes)} labels"
    ((old, new),) = changes.items()
    if not (new or "").strip():
        return f"Retired the label “{old}”"
    return f"Merged “{old}” into “{new}”" if new in before.labels.categories else f"Renamed “{old}” to “{new}”"


@action(cleaning.adopt_clusters)
def adopt_clusters(before: Analysis, level: str = "cluster", numbers: list[int] | None = None) -> str:
    if numbers is None:
        return f"Took all the labels from the {level.replace('sub', 'sub-')}s"
    groups = cleaning.groups_at(before, level)
    names = [f"“{name}”" for number, name in zip(groups.numbers, groups.names, strict=True) if number in numbers]
    return f"Made a label of {' and of '.join(names)}"


@action(cleaning.merge_labels)
def merge_labels(before: Analysis, labels: list[str], name: str) -> str:
    return f"Merged the labels {quoted_with_and(labels)} as “{name}”"


@action(cleaning.create_label)
def create_label(before: Analysis, cluster: int, name: str) -> str:
    return f"Created the label “{name}”"


@action(splitting.split_label)
def split_label(before: Analysis, label: str, names: list[str] | None = None) -> str:
    return f"Split the label “{label}” in two"


@action(own_skills.add_skill_lists)
def add_skill_lists(before: Analysis, sources: list[Upload]) -> str:
    return f"Added the skills of {quoted_with_and(source.name for source in sources)}"


@action(own_skills.add_skills)
def add_skills(before: Analysis, names: list[str], kinds: list[str]) -> str:
    return f"Added the skill “{names[0]}”" if len(names) == 1 else f"Added {len(names)} skills"


@action(own_skills.remove_own_skills)
def remove_own_skills(before: Analysis) -> str:
    return "Removed your own skills"


@action(pay.set_pay_rule)
def set_pay_rule(before: Analysis, **changes: float | None) -> str:
    return "Changed how pay becomes a full-time year's"


@action(occupations.overrule)
def overrule_occupation(before: Analysis, rows: list[int], occupation: str) -> str:
    return f"Changed the occupation of {offer_called(before, rows[0])}"


@action(occupations.use_framework, slow=True)
def use_framework(before: Analysis, source: Upload | None) -> str:
    return f"Coded the occupations in {source.name if source else 'ISCO-08'}"


@action(refits.cluster_part, slow=True)
def cluster_part(before: Analysis) -> str:
    return f"Clustered only a part ({'; '.join(Scope(filters=before.scope.filters).conditions())})"


@action(adding.add_offers, slow=True)
def add_offers(before: Analysis, offers: Offers) -> str:
    return f"Added the offers of {offers.name}"


@action(adding.cluster_again, refit=True)
def cluster_again(before: Analysis) -> str:
    return "Clustered all the offers again"


def offer_called(analysis: Analysis, row: int) -> str:
    """An offer as a sentence names it: by its title, or else by its place in the file."""
    title = " ".join(analysis.offers.text(analysis.offers.columns.title)[row].as_py().split())
    return f"“{title[:LONGEST_TITLE]}”" if title else f"offer {row + 1:,}"


def _jobs_called(analysis: Analysis, rows: list[int]) -> str:
    return offer_called(analysis, rows[0]) if len(rows) == 1 else f"{len(rows):,} jobs"


def _spelt(value: Any, missing: str) -> str:
    match value:
        case None:
            return missing
        case bool():
            return "on" if value else "off"
        case Filter():
            return f"{value.column}: {_spelt(value.values, missing)}"
        case tuple() | list():
            return ", ".join(_spelt(item, missing) for item in value) or "none"
    return f"“{value}”" if isinstance(value, str) else f"{value:,}"
