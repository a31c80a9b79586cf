"""The figures and tables of the Compare page."""

import pandas as pd
import streamlit as st

from offermap.core.settings import METHODS
from offermap.core.study.comparison import Study
from offermap.core.study.verdict import RANKED, name_of, ranking
from offermap.dashboard.charts.compare import SETTING, curves, grid_of, selectable
from offermap.dashboard.components.charts import show_chart
from offermap.dashboard.report.scores import MEANINGS

MEASURES = MEANINGS | {
    "best_kappa": ("Best kappa", "The highest of those that make the mean."),
    "swing": ("Swing", "How far kappa strays from its mean (standard deviation). Lower is steadier."),
    "consensus": ("Consensus", "How alike the clusters are to those that the paper's other methods find with cosine."),
    "stability": ("Stability", "How alike the clusters stay with a step more or fewer dimensions."),
    "largest_share": ("Largest cluster", "Its share of the offers. Near 1, nothing was told apart."),
}
HEADINGS = {"method": "Method", "dissimilarity": "Distance", "clusterer": "Way of clustering", "parts": "Parts read"}
OFFERED = ("kappa", "rand", "f", "adjusted_rand", "consensus", "stability", "largest_share")


def show_scores(study: Study) -> int | None:
    """The main figure, for a measure of the reader's choice. Returns the row of a point that was clicked."""
    table = study.table
    known = [measure for measure in OFFERED if table[measure].notna().any()]
    measure = st.segmented_control(
        "Measure", known, default=known[0], required=True, format_func=lambda measure: MEASURES[measure][0]
    )
    title, meaning = MEASURES[measure]
    if study.vary != "methods":
        st.caption(meaning)
        down = table[RANKED[study.vary][0]].map(name_of)
        cells = pd.DataFrame({"down": down, "across": table.method.map(name_of), "value": table[measure]})
        show_chart(grid_of(cells, title))
        return None
    st.caption(f"{meaning} Click a point to choose its setting below.")
    chart = selectable(curves(table, measure, title)).properties(height=420)
    clicked = show_chart(chart, on_select="rerun", key=f"compare_curves_{id(study)}").selection.get(SETTING)
    return clicked[0]["row"] if clicked else None


def show_ranking(study: Study) -> None:
    ranked = ranking(study)
    st.caption(f"Means over the {'numbers of dimensions' if study.vary == 'methods' else 'methods'}.")
    columns = HEADINGS | {
        measure: st.column_config.NumberColumn(title, help=meaning, format="%.2f")
        for measure, (title, meaning) in MEASURES.items()
    }
    named = ranked.assign(**{name: ranked[name].map(name_of) for name in RANKED[study.vary]})
    st.dataframe(named, column_config=columns, hide_index=True, height="content", placeholder="–")


def show_agreement(study: Study) -> None:
    st.caption("1 means the very same clusters, and 0 no more alike than by luck (adjusted Rand).")
    pairs = study.agreement
    down, across = (
        pairs[f"{side}method"].map(name_of) + ", " + pairs[f"{side}dissimilarity"].map(name_of)
        for side in ("", "other_")
    )
    show_chart(grid_of(pd.DataFrame({"down": down, "across": across, "value": pairs.adjusted_rand}), "Agreement"))


def show_correlations(study: Study) -> None:
    st.caption(
        "Each method gives an offer a position on each dimension. Near 1, two dimensions put the offers in the "
        "same order, or in the reverse one (absolute correlation)."
    )
    left, right = st.columns(2)
    method = left.selectbox("Down the side", METHODS, METHODS.index("ca"), format_func=name_of)
    others = [other for other in METHODS if other != method]
    other = right.selectbox("Across the top", others, len(others) - 1, format_func=name_of)
    pairs = study.correlations
    pairs = pairs[(pairs.method == method) & (pairs.other_method == other)]
    cells = pd.DataFrame({"down": pairs.axis, "across": pairs.other_axis, "value": pairs.correlation.abs()})
    show_chart(grid_of(cells, "Correlation", f"{name_of(method)} dimension", f"{name_of(other)} dimension"))
