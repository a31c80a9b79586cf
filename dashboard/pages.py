"""The dashboard's pages, by menu."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.pay import has_pay
from offermap.core.describe.periods import spans_several_days


@dataclass(frozen=True)
class Page:
    view: str  # its file in views/, and its address
    title: str
    icon: str
    shown: Callable[[Analysis], bool] = lambda analysis: True  # whether the file can feed it


def _can_be_compared(analysis: Analysis) -> bool:
    columns = analysis.offers.columns
    return bool(columns.company or columns.place) or spans_several_days(analysis)


MENUS = {
    "Jobs": [
        Page("map", "Overview", "scatter_plot"),
        Page("clusters", "Clusters", "category"),
        Page("offers", "Offers", "table_rows"),
    ],
    "Market": [
        Page("skills", "Skills", "psychology"),
        Page("trends", "Trends", "trending_up", shown=_can_be_compared),
        Page("pay", "Pay", "payments", has_pay),
    ],
    "Labels": [
        Page("agreement", "Agreement", "grid_on"),
        Page("clean_up", "Clean up", "rule"),
    ],
    "Methods": [
        Page("compare", "Compare methods", "balance"),
        Page("words", "Words and topics", "match_word"),
        Page("opinions", "Opinions", "thumbs_up_down"),
    ],
    "Project": [
        Page("data", "Data", "database"),
        Page("share", "Share", "download"),
    ],
}


def navigation(analysis: Analysis | None) -> Any:
    """Draw the menus, and return the page asked for. A hidden page is left out of them, but its address still works."""
    pages = {
        menu: [
            st.Page(
                f"views/{page.view}.py",
                title=page.title,
                icon=f":material/{page.icon}:",
                default=page.view == "map",
                visibility="visible" if analysis is None or page.shown(analysis) else "hidden",
            )
            for page in listed
        ]
        for menu, listed in MENUS.items()
    }
    return st.navigation(pages, position="top")
