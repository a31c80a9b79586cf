"""Every setting's widget. Each shows `analysis.settings` and asks for a refit; none holds a value of its own."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from offermap.core import settings as choices
from offermap.core.analysis import Analysis
from offermap.core.settings import Settings
from offermap.core.text.language import NAMES
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.scope import show_filters
from offermap.dashboard.components.widgets import bind_widget
from offermap.dashboard.report.captions import title_of
from offermap.dashboard.session import state

AUTOMATIC = "Automatic"
TEXT_STEPS = {
    "drop_boilerplate": ("Remove boilerplate", "Sentences that recur under unrelated titles, such as “About us”."),
    "group_reposts": ("Count reposts once", "Near-identical offers weigh as one."),
    "set_aside_foreign": ("Set other languages aside", "Such offers are placed, but do not shape the clusters."),
    "tagger": ("Only nouns, verbs, adjectives", "Slower, and needs a spaCy model for the language."),
}


def show_settings(analysis: Analysis) -> None:
    settings = analysis.settings
    _number(
        settings,
        "clusters",
        "Number of clusters",
        len(analysis.partition.fitted_names),
        "Left empty, it is the number of labels if there are at most 20, and otherwise a suggestion.",
    )
    method, dissimilarity = st.columns([4, 3], gap="xsmall")
    method.selectbox(
        "Method",
        choices.METHODS,
        format_func=title_of,
        help="How words become a map. The others are those of the paper that offermap builds on.",
        **bind_widget("method", settings.space.method, _change_method),
    )
    dissimilarity.selectbox(
        "Dissimilarity",
        choices.DISSIMILARITIES,
        format_func=title_of,
        help="How far apart two offers are. Cosine compares their mix of words; Euclidean also counts their length.",
        **_setting(settings, "dissimilarity"),
    )
    in_force = st.empty()  # always there, or the expanders below would move and so close
    if summary := _narrowing(settings):
        in_force.caption(summary)
    with st.expander("Leave out offers or words"):
        _show_filters(analysis)
    with st.expander("Expert: clustering"):
        _show_clustering(analysis)
    with st.expander("Expert: reading the text"):
        _show_text(analysis)
    if settings != Settings() or analysis.tuned_on_labels:
        st.button("Reset the settings", key="reset_settings", on_click=_reset)


def _narrowing(settings: Settings) -> str:
    """The filters and ignored words, which must not act unseen."""
    text = settings.text
    lines = [f"Only {escape_markdown(kept.column)}: {escape_markdown(', '.join(kept.values))}" for kept in text.filters]
    return "  \n".join(
        [*lines, f"Ignoring: {escape_markdown(', '.join(text.excluded_words))}"] if text.excluded_words else lines
    )


def _show_filters(analysis: Analysis) -> None:
    text = analysis.settings.text
    st.caption("These choices cluster the offers again.")
    show_filters(analysis, text.filters, "filter", lambda filters: state.refit(filters=filters))
    st.multiselect(
        "Words to ignore",
        text.excluded_words,
        accept_new_options=True,
        placeholder="An employer, a town…",
        **_setting(analysis.settings, "excluded_words", list),
    )


def _show_clustering(analysis: Analysis) -> None:
    settings = analysis.settings
    _number(
        settings,
        "dimensions",
        "Dimensions",
        analysis.space.dimensions,
        "How many axes sum up the words. Too few blur jobs together; too many add noise.",
    )
    _choice(settings, "clusterer", "Way of clustering", choices.CLUSTERERS, "How nearby offers are gathered.")
    if settings.space.method.startswith("lsa"):
        _choice(settings, "local_weight", "Local weight", choices.LOCAL_WEIGHTS, "How a repeated word counts.")
        _choice(settings, "global_weight", "Global weight", choices.GLOBAL_WEIGHTS, "How a widespread word counts.")
    else:
        st.caption("Word weights can be chosen with the LSA methods.")


def _show_text(analysis: Analysis) -> None:
    settings = analysis.settings
    st.selectbox(
        "Language",
        list(dict.fromkeys([AUTOMATIC, *NAMES, analysis.corpus.vocabulary.language])),
        format_func=lambda code: NAMES.get(code, code),
        help="For another, type its code, such as sv.",
        accept_new_options=True,
        **_setting(settings, "language", lambda value: value or AUTOMATIC),
    )
    parts = [part for part in choices.PARTS if getattr(analysis.offers.columns, part) or part in settings.text.parts]
    st.multiselect("Parts of an offer to read", parts, format_func=title_of, **_setting(settings, "parts", list))
    _number(settings, "min_offers", "Least offers for a term", None, "A term in fewer offers is dropped.")
    st.number_input(
        "Most offers to learn from",
        step=1000,
        help="In a larger file, a random sample shapes the clusters, and every offer is then placed.",
        **_setting(settings, "fit_offers"),
    )
    st.toggle(
        "As in the paper",
        help="The paper's text steps: the last of the four below, and none of the others.",
        **bind_widget("as_in_paper", settings.as_in_paper, lambda on: state.refit(as_in_paper=on)),
    )
    for name, (label, explanation) in TEXT_STEPS.items():
        st.checkbox(label, help=explanation, **_setting(settings, name))


def _change_method(method: str) -> None:
    """What was tuned for one method would act unseen on the next, so it is dropped."""
    dropped = ["dimensions", "clusterer", "local_weight", "global_weight"]
    if method == "recommended":
        dropped.append("dissimilarity")
    state.refit(method=method, **dict.fromkeys(dropped))


def _reset() -> None:
    state.refit(tuned_on_labels=False, **Settings().flat())


def _setting(settings: Settings, name: str, shown: Callable[[Any], Any] = lambda value: value) -> dict[str, Any]:
    def change(value: Any) -> None:
        state.refit(**{name: None if value == AUTOMATIC else value})

    return bind_widget(name, shown(settings.flat()[name]), change)


def _number(settings: Settings, name: str, label: str, automatic: int | None, help: str) -> None:
    """It shows the number that offermap chose, so that + and - have something to start from."""
    if settings.flat()[name] is None and automatic:
        label += " (automatic)"
    binding = _setting(settings, name, lambda value: value or automatic)
    st.number_input(label, value=None, step=1, placeholder=AUTOMATIC, help=help, **binding)


def _choice(settings: Settings, name: str, label: str, options: Iterable[str], help: str) -> None:
    st.selectbox(
        label,
        [AUTOMATIC, *options],
        format_func=title_of,
        help=help,
        **_setting(settings, name, lambda value: value or AUTOMATIC),
    )
