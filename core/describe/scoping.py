"""Look at a part of the offers, or count in another unit, and say which."""

from collections.abc import Sequence
from dataclasses import replace

from ..analysis import Analysis
from ..errors import OffermapError
from ..offers.columns import resolve_name
from ..phrasing import counted
from ..scope import Day, Scope
from ..settings import Filter


def set_scope(
    analysis: Analysis,
    unit: str | None = None,
    filters: Sequence[Filter] | None = None,
    period: Sequence[Day] | None = None,
) -> Analysis:
    """The same clusters and edits, with figures in another unit or about another part. What is left out stays."""
    offers, old = analysis.offers, analysis.scope
    if filters is not None:
        names = list(offers.table.columns)
        filters = [replace(kept, column=resolve_name("filter", kept.column, names)) for kept in filters if kept.values]
    scope = Scope(
        old.unit if unit is None else unit,
        old.filters if filters is None else tuple(filters),
        old.period if period is None else tuple(period),  # type: ignore[arg-type]
    )
    if scope.unit == "positions" and not offers.columns.positions:
        raise OffermapError("No column gives the number of positions. Choose one, or count jobs or rows.")
    if any(scope.period) and not offers.columns.date:
        raise OffermapError("No column gives the offers' dates, so no period can be chosen. Choose the date column.")
    if scope == old:
        return analysis

    narrowed = replace(analysis, scope=scope)
    conditions = "; ".join(scope.conditions())
    if not narrowed.in_scope.any():
        raise OffermapError(f"No offer is left ({conditions}). Widen the choice.")
    if not narrowed.weights.any():
        raise OffermapError(
            f"There are no {scope.unit} to count ({conditions}): these offers repeat ones that were first posted "
            "earlier or elsewhere. Count rows to see them."
        )
    return narrowed


def scope_sentence(analysis: Analysis) -> str:
    """What the figures are about: "Counting 310 jobs in 420 of the file's 2,369 rows (Agency is Parks)." """
    scope, rows, total = analysis.scope, int(analysis.in_scope.sum()), len(analysis.offers)
    fitted_on = Scope(filters=analysis.settings.text.filters).conditions()
    conditions = "; ".join([*fitted_on, *scope.conditions()])

    part = f"the file's {counted(total, 'row')}"
    if rows < total:
        part = f"{rows:,} of {part}"
    if scope.unit != "rows":
        part = f"{scope.counted(analysis.weights.sum())} in {part}"
    return f"Counting {part} ({conditions})." if conditions else f"Counting {part}."
