"""The names and sentences that the pages and the report share."""

import math

from offermap.core.analysis import Analysis
from offermap.core.study.verdict import name_of
from offermap.dashboard.charts.figures import DRAWN

NEIGHBOURHOODS = "Each dot is an offer, and similar offers sit together. Long distances mean nothing."
TREE = "The nearer to their names two branches join, the more alike the clusters are."
STABILITY = (
    "Whether the same cluster comes back when the clusters are formed again on another draw of the offers. "
    "It does not say that the cluster is a useful one."
)
SPELT_OUT = {"ca": "Correspondence analysis (CA)", "idf": "IDF", "company_description": "Company description"}


def title_of(name: str) -> str:
    """A setting's value or a part of an offer, as a heading or a choice."""
    title = SPELT_OUT.get(name) or name_of(name).replace("_", " ")
    return title[:1].upper() + title[1:]


def overview(analysis: Analysis) -> str:
    sizes = {number: size for number, size in analysis.totals.items() if size} or analysis.totals
    placed, largest = sum(sizes.values()), max(sizes, key=lambda number: sizes[number])
    whole = int(analysis.weights.sum())
    which = f"{placed:,} of the" if placed < whole else "The"
    which = f"{which} {analysis.scope.counted(whole)}"
    if len(sizes) == 1:
        return f"{which} {'is in' if placed == 1 else 'form'} one cluster, “{analysis.names[largest]}”."
    return (
        f"{which} fall into {len(sizes)} kinds of job, or clusters. "
        f"The largest is “{analysis.names[largest]}”, with {sizes[largest] / max(placed, 1):.0%}."
    )


def sample_notice(analysis: Analysis) -> str:
    placed = int((analysis.placed & analysis.in_scope).sum())
    return f"The dots are a random {DRAWN:,} offers, and the shading covers all {placed:,}." if placed > DRAWN else ""


def edit_notice(analysis: Analysis) -> str | None:
    edits = analysis.partition.edits
    if not edits:
        return None
    what = "offers were regrouped" if analysis.partition.regrouped else "names only"
    return f"These clusters were edited by hand ({what})."


def stability(value: float) -> str:
    if math.isnan(value):
        return "Too small to tell"
    return "Stable" if value >= 0.75 else "Fairly stable" if value > 0.5 else "Fragile"
