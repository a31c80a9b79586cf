"""What do the jobs pay?"""

from pathlib import Path

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe import pay
from offermap.core.describe.grouping import group_by
from offermap.dashboard.charts.counts import BAR
from offermap.dashboard.charts.palette import group_scale
from offermap.dashboard.charts.pay import HEADINGS, money, pay_ranges
from offermap.dashboard.components.charts import clicked
from offermap.dashboard.components.files import table_download
from offermap.dashboard.components.groupings import choose_grouping
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.tables import LISTED, count_column
from offermap.dashboard.components.widgets import remembered
from offermap.dashboard.session import state

GROUPS = 30


def choose_currency(analysis: Analysis, found: pd.Series) -> str:
    if len(found) == 1:
        return found.index[0]
    return st.selectbox(
        "Currency (they are never mixed)",
        found.index,
        format_func=lambda code: f"{code or 'Not stated'}: {analysis.scope.counted(found[code])}",
        width=280,
        **remembered("pay_currency", found.index[0], found.index),
    )


def answer(analysis: Analysis, currency: str) -> str:
    whole = next(pay.pay_by_group(analysis, None, currency).itertuples())
    source = "" if analysis.offers.columns.pay else " in their description"
    if whole.stating < pay.FEWEST_JOBS:
        return f"**Too few offers state their pay to say**: {whole.stating:,} of {analysis.scope.counted(whole.size)}."
    part = "all" if whole.stating == whole.size else f"the {whole.stating:,} of"
    return (
        f"**The median is {money(whole.median, currency)} for a full-time year**, and half lie between "
        f"{whole.lower_quartile:,.0f} and {whole.upper_quartile:,.0f}. That is from {part} "
        f"{analysis.scope.counted(whole.size)}{'' if part == 'all' else ' that state such pay'}{source}."
        f"{'' if currency else ' The file does not name their currency.'}"
    )


def show_groups(analysis: Analysis, by: str, currency: str) -> pd.DataFrame:
    grouping, table = group_by(analysis, by), pay.pay_by_group(analysis, by, currency)
    stating = table[table["stating"] > 0]
    enough = stating[stating["stating"] >= pay.FEWEST_JOBS]
    shown = enough if len(enough) else stating
    shown = (
        shown.tail(GROUPS)
        if grouping.ordered
        else shown.nlargest(GROUPS, "stating").sort_values("median", ascending=False, kind="stable")
    )
    if shown.empty:
        st.info("No offer in these groups states its pay.")
        return table
    hidden = (
        f" {len(table) - len(shown):,} groups with fewer figures are in the table." if len(shown) < len(table) else ""
    )
    st.caption(f"The mark is the median, and the bar holds the middle half. Click a bar to read its offers.{hidden}")
    if bar := clicked(pay_ranges(shown, currency, analysis.scope.unit, group_scale(grouping)), BAR):
        show_paying(analysis, bar["name"], grouping.rows(bar["name"]), currency)
    return table


def show_paying(analysis: Analysis, name: str, rows: np.ndarray, currency: str) -> None:
    yearly = pay.yearly_pay(analysis, currency)
    rows = rows[~np.isnan(yearly[rows]) & (analysis.weights[rows] > 0)]
    rows = rows[np.argsort(-yearly[rows], kind="stable")]
    stated = pay.offer_pay(analysis).iloc[rows[:LISTED]]
    written = [
        f"{row.pay_min:,.10g}{f' to {row.pay_max:,.10g}' * (row.pay_max > row.pay_min)} per {row.pay_period}"
        for row in stated.itertuples()
    ]
    st.subheader(escape_markdown(f"{name}, the best paid first"))
    figures = {"A year": [money(amount, currency) for amount in stated["pay_yearly"]], "As stated": written}
    show_offers(analysis, rows, "paying", pd.DataFrame(figures))


def show_rule(analysis: Analysis) -> None:
    rule, key = analysis.pay_rule, f"pay_rule_{state.version()}"
    st.caption(f"An offer's pay is the midpoint of its range. {rule}")
    with st.expander("Change the full-time year"), st.form(key, border=False):
        with st.container(horizontal=True):
            hours = st.number_input(
                "Hours a week",
                1.0,
                168.0,
                rule.hours and float(rule.hours),
                0.5,
                "%g",
                f"{key}_hours",
                placeholder="Automatic",
            )
            days = st.number_input("Days a week", 1.0, 7.0, float(rule.days), 0.5, "%g", f"{key}_days")
            weeks = st.number_input("Paid weeks a year", 1.0, 53.0, float(rule.weeks), 1.0, "%g", f"{key}_weeks")
        if st.form_submit_button("Convert again", key="set_pay_rule"):
            state.act(pay.set_pay_rule, hours=hours, days=days, weeks=weeks)


analysis = state.current()
st.title("What do the jobs pay?")
if len(found := pay.currencies(analysis)):
    headline = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        by, currency = choose_grouping(analysis, "pay_by"), choose_currency(analysis, found)
    headline.markdown(answer(analysis, currency))
    table = show_groups(analysis, by, currency)
    show_rule(analysis)
    headings = {"size": analysis.scope.unit.capitalize()} | HEADINGS
    columns = {name: count_column(heading) for name, heading in headings.items()}
    st.dataframe(table.round().rename_axis("Group"), column_config=columns, placeholder="–")
    table_download("Every row, with its pay", lambda: pay.pay_table(analysis), f"{Path(analysis.offers.name).stem}-pay")
else:
    st.markdown("**None of these offers states its pay with a period, such as an hour or a year.**")
    st.page_link("views/data.py", label="Choose the columns that hold the pay", icon=":material/database:")
