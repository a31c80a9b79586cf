"""What is changing, and who hires for what?"""

import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.kinds import SKILL
from offermap.core.describe.periods import spans_several_days
from offermap.core.describe.trends import FALLING, RISING, changes, moving
from offermap.core.scope import day_in_words
from offermap.dashboard.components.contrasts import show_mix, show_side_by_side
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.over_time import show_over_time
from offermap.dashboard.components.widgets import show_open_tab
from offermap.dashboard.session import state

NAMED = 3  # in each direction


def movers(analysis: Analysis, of: str) -> str:
    """As in "rising: Nurse (4% to 9%); falling: Cook (8% to 3%)", or nothing."""
    found, parts = moving(analysis, of), []
    for trend in (RISING, FALLING):
        some = found[found["trend"] == trend]
        listed = [
            f"**{escape_markdown(row.name)}** ({row.share_before:.0%} to {row.share_since:.0%})"
            for row in some.head(NAMED).itertuples()
        ]
        more = f" and {len(some) - NAMED} more" if len(some) > NAMED else ""
        parts += [f"{trend}: {', '.join(listed)}{more}"] if listed else []
    return "; ".join(parts)


def answer(analysis: Analysis) -> str:
    found = changes(analysis)
    if found.empty:
        return "**These offers do not have different dates, so they show no trend.** Their groups can be compared."
    clusters, skills = movers(analysis, "cluster"), movers(analysis, SKILL)
    lines = [f"Kinds of job {clusters}." if clusters else "**No kind of job is clearly rising or falling.**"]
    lines += [f"Skills {skills}."] if skills else []
    if clusters or skills:
        lines.append(f":gray[Shares of jobs, before and since {day_in_words(found['since'][0])}.]")
    return "  \n".join(lines)


analysis = state.current()
st.title("What is changing?")
st.markdown(answer(analysis))
sections = {"Over time": show_over_time} if spans_several_days(analysis) else {}
show_open_tab("trends_tab", sections | {"Who hires for what": show_mix, "Side by side": show_side_by_side}, analysis)
