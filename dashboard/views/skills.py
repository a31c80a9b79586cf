"""Which skills do the offers ask for?"""

from html import escape

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe import own_skills, skills
from offermap.core.describe.grouping import Grouping, group_by
from offermap.core.offers import Upload
from offermap.core.phrasing import counted
from offermap.dashboard.charts.counts import BAR
from offermap.dashboard.charts.skills import CELL, skill_bars, skill_grid
from offermap.dashboard.components.actions import action_button
from offermap.dashboard.components.charts import clicked
from offermap.dashboard.components.files import file_drop, table_download
from offermap.dashboard.components.groupings import choose_grouping
from offermap.dashboard.components.markdown import escape_markdown, quoted
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import remembered, show_open_tab
from offermap.dashboard.session import state

# How many of each fit on the page.
HEADLINE_TOOLS, BARS, GROUPS, COLUMNS = 3, 20, 25, 22
QUOTES, SENTENCES, PROPOSALS = 3, 100, 60
QUOTE_REACH = 160  # characters on each side of a mention: some offers are one long sentence
KINDS = {
    "all": "All",
    "tool": "Tools",
    "knowledge": "Knowledge",
    "certification": "Certifications",
    "language": "Languages",
    "quality": "Personal qualities",
}


def of_chosen_kind(table: pd.DataFrame) -> pd.DataFrame:
    kind = st.radio("Kind", KINDS, format_func=KINDS.__getitem__, horizontal=True, **remembered("skill_kind", "all"))
    return table if kind == "all" else table[table["kind"] == kind]


def around(sentence: str, mention: str) -> tuple[str, str, str]:
    """What comes before a mention, the mention, and what follows it."""
    before, found, after = sentence.lstrip(")·, ").partition(mention)
    if not found:
        return sentence[: 2 * QUOTE_REACH], "", ""
    before = "…" + before[-QUOTE_REACH:] if len(before) > QUOTE_REACH else before
    return before, found, after[:QUOTE_REACH] + "…" * (len(after) > QUOTE_REACH)


def show_sentences(analysis: Analysis, skill: str, rows: np.ndarray, where: str = "") -> None:
    """The sentences behind a figure: a few to read, then the offers."""
    count = analysis.scope.counted(analysis.weights[rows].sum())
    st.subheader(escape_markdown(f"{skill}: {count}{where}"))
    if len(rows):
        found = skills.skill_sentences(analysis, skill, rows[:SENTENCES])
        quotes = list(map(around, found["sentence"], found["mention"]))
        distinct = [map(escape, quote) for quote in list(dict.fromkeys(quotes))[:QUOTES]]
        st.html("".join(f"<p>“{before}<mark>{mention}</mark>{after}”</p>" for before, mention, after in distinct))
        if len(rows) > SENTENCES:
            st.caption(f"Below is a random {SENTENCES}; the download has them all.")
        show_offers(analysis, rows[:SENTENCES], "asking", pd.DataFrame({"Sentence": map("".join, quotes)}))


def show_commonest(analysis: Analysis) -> None:
    unit, counts = analysis.scope.unit, of_chosen_kind(skills.skill_counts(analysis))
    if counts.empty:
        st.info("No skill of this kind was found.")
        return
    st.caption(f"The share of {unit} that ask for each skill. Click a bar to read the sentences behind it.")
    bar = clicked(skill_bars(counts.head(BARS), unit), BAR)
    names = counts["skill"].tolist()
    skill = st.selectbox("Or look up any skill", names, names.index(bar["name"]) if bar else 0)
    show_sentences(analysis, skill, skills.rows_asking(analysis, skill))
    table_download("Each offer's skills", lambda: skills.skill_mentions(analysis), "skills")


def grid_cells(table: pd.DataFrame, groups: list[str], unit: str) -> pd.DataFrame:
    """Each group's most distinctive skills in turn, then the commonest, with a cell even where none is asked."""
    table = table[table["group"].isin(groups)]
    apart = skills.distinctive_skills(table, max(COLUMNS // len(groups), 1))["skill"]
    commonest = table.groupby("skill")[unit].sum().sort_values(ascending=False, kind="stable").index
    shown = list(dict.fromkeys([*apart, *commonest]))[: max(COLUMNS, apart.nunique())]
    pairs = pd.MultiIndex.from_product([groups, shown], names=["group", "skill"])
    return table.set_index(["group", "skill"])[[unit, "share"]].reindex(pairs, fill_value=0).reset_index()


def shown_groups(analysis: Analysis, grouping: Grouping) -> list[str]:
    """The largest groups, or the latest periods, in their own order."""
    sizes = grouping.sizes(analysis.weights)
    sizes = sizes[sizes > 0]
    if len(sizes) > GROUPS:
        st.caption(f"{GROUPS} of the {len(sizes):,} groups are shown; the download has them all.")
    kept = sizes.tail(GROUPS) if grouping.ordered else sizes.nlargest(GROUPS)
    return sizes.index[sizes.index.isin(kept.index)].tolist()


def show_groups(analysis: Analysis) -> None:
    unit, grouping = analysis.scope.unit, group_by(analysis, choose_grouping(analysis, "skills_by"))
    whole = skills.skills_by_group(analysis, grouping)
    table, groups = of_chosen_kind(whole), shown_groups(analysis, grouping)
    if not table["group"].isin(groups).any():
        st.info("No skill of this kind was found in these groups.")
        return
    st.caption(f"The share of each group's {unit} that ask for a skill. Click a cell to read the sentences behind it.")
    if cell := clicked(skill_grid(grid_cells(table, groups, unit), unit), CELL):
        rows = skills.rows_asking(analysis, cell["skill"], grouping.rows(cell["group"]))
        show_sentences(analysis, cell["skill"], rows, f" in “{cell['group']}”")

    st.subheader("What sets each group apart")
    st.caption("Its share of a skill, against that of the other groups. Gaps that may be chance are left out.")
    apart, lines = skills.distinctive_skills(table, top=4), []
    for group in groups:
        own = apart[apart["group"] == group].itertuples()
        listed = [f"{escape_markdown(row.skill)} :gray[{row.share:.0%} vs {row.share_elsewhere:.0%}]" for row in own]
        lines.append(f"- **{escape_markdown(group)}**: {', '.join(listed) or ':gray[no skill stands out]'}")
    st.markdown("\n".join(lines))
    table_download("Every group and skill", lambda: whole, "skills-by-group")


def add_lists(files: list[Upload]) -> None:
    state.act(own_skills.add_skill_lists, files)


def show_own(analysis: Analysis) -> None:
    proposals = skills.proposed_skills(analysis).head(PROPOSALS)
    st.subheader("Terms that look like skills")
    if proposals.empty:
        st.caption("The offers list no other frequent term among their skills.")
    else:
        st.caption("The offers list these beside known skills, and no list holds them. Tick those to add.")
        headings = {"term": "Term", "kind": "Likely kind", "offers": "Jobs that list it", "beside": "Often beside"}
        key = f"proposals_{state.version()}"
        event = st.dataframe(proposals, hide_index=True, column_config=headings, on_select="rerun", key=key)
        ticked = proposals.iloc[event["selection"]["rows"]]
        names, kinds = ticked["term"].tolist(), ticked["kind"].tolist()
        action_button(
            "Add the ticked terms", own_skills.add_skills, names, kinds, key="add_terms", disabled=ticked.empty
        )

    st.subheader("Your own list")
    st.caption("A table with a skill on each line, and any of the columns kind, spellings and unless; or ESCO's zip.")
    file_drop("Add a list of skills", "skill_lists", add_lists)
    if own := analysis.own_skills:
        names = [skill.name() for skill in own[:BARS]]
        more = "…" if len(own) > BARS else ""
        st.markdown(f"You added {counted(len(own), 'skill')}: {escape_markdown(', '.join(names))}{more}")
        action_button("Remove your skills", own_skills.remove_own_skills, key="remove_skills")


def answer(analysis: Analysis) -> str:
    counts = skills.skill_counts(analysis)
    if counts.empty:
        return "**These offers name no skill that the catalogue knows.** You can add your own list below."
    if counts[analysis.scope.unit].max() == 1:
        return f"**The offers name {counted(len(counts), 'skill')}, and none more than once.**"
    first, jobs = counts.iloc[0], analysis.scope.counted(analysis.weights.sum())
    tools = counts.query("kind == 'tool'").head(HEADLINE_TOOLS).itertuples()
    listed = ", ".join(f"{escape_markdown(row.skill)} ({row.share:.0%})" for row in tools)
    return (
        f"**The skill most asked for is {quoted(first['skill'])}, in {first['share']:.0%} of the {jobs}.** "
        + (f"The leading tools: {listed}. " if listed else "")
        + f"In all, the offers name {counted(len(counts), 'different skill')}."
    )


analysis = state.current()
st.title("Which skills do the offers ask for?")
st.markdown(answer(analysis))
sections = {"Most asked for": show_commonest, "By group": show_groups, "Add skills": show_own}
show_open_tab("skills_tab", sections, analysis)
