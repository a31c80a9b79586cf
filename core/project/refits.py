"""The changes that cluster the offers again: other settings, other columns, and a part of the offers."""

from dataclasses import replace
from typing import Any

from ..analysis import Analysis
from ..fitting import analyse
from ..offers.columns import Asked
from ..progress import Progress, silent


def change_settings(
    analysis: Analysis, tuned_on_labels: bool | None = None, progress: Progress = silent, **changes: Any
) -> Analysis:
    """Cluster under other settings. Left out, the mark `tuned_on_labels` stays for as long as the space does."""
    settings = analysis.settings.change(**changes)
    if tuned_on_labels is None:
        tuned_on_labels = analysis.tuned_on_labels and settings.space == analysis.settings.space
    if settings == analysis.settings and tuned_on_labels == analysis.tuned_on_labels:
        return analysis
    changed = analyse(analysis.offers, settings, previous=analysis, progress=progress)
    return replace(changed, tuned_on_labels=tuned_on_labels)


def choose_columns(analysis: Analysis, progress: Progress = silent, **roles: Asked) -> Analysis:
    """Cluster with other columns in these roles."""
    offers = analysis.offers.with_columns(**roles)
    if offers.columns == analysis.offers.columns:
        return analysis
    _ = offers.labels  # too many labels must fail this change, rather than every page after it
    changed = analyse(offers, analysis.settings, previous=analysis, progress=progress)
    return replace(changed, tuned_on_labels=analysis.tuned_on_labels and "label" not in roles)


def cluster_part(analysis: Analysis, progress: Progress = silent) -> Analysis:
    """Cluster only the offers that the scope's filters keep. They become filters of the settings."""
    filters = (*analysis.settings.text.filters, *analysis.scope.filters)
    changed = change_settings(analysis, progress=progress, filters=filters)
    return replace(changed, scope=replace(changed.scope, filters=()))
