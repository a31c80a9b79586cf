"""What reading the text kept, grouped and dropped: tabs of the Offers and Data pages."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.cache import derived
from offermap.core.phrasing import counted
from offermap.core.text.language import language_name
from offermap.core.text.stats import SHOWN
from offermap.dashboard.charts.counts import suggestion_curve
from offermap.dashboard.charts.listing import headlines
from offermap.dashboard.components.charts import show_chart
from offermap.dashboard.components.files import table_download
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import fingerprint

MOST_GROUPS = 500
SWITCHED_OFF = "None is removed. Turn on “Remove boilerplate” in the sidebar, under “Expert: reading the text”."


def show_reposts(analysis: Analysis) -> None:
    groups = _results(analysis)["repost_group"].fillna(0).to_numpy(int) * analysis.in_scope
    groups[np.bincount(groups)[groups] < 2] = 0  # its reposts are outside the scope
    sizes = pd.Series(groups[groups > 0]).value_counts().sort_index().sort_values(ascending=False, kind="stable")
    if sizes.empty:
        st.markdown("No two of these offers have nearly the same text.")
        return
    st.markdown(
        f"{sizes.sum():,} offers fall into {counted(len(sizes), 'group')} of nearly the same text"
        f"{f'; the {MOST_GROUPS} largest are listed' * (len(sizes) > MOST_GROUPS)}. "
        "Each group counts once in shaping the clusters, and every offer stays in the results. "
        "Tick a group to read its offers."
    )
    listed = sizes.head(MOST_GROUPS)
    first_rows = np.unique(groups, return_index=True)[1][np.searchsorted(np.unique(groups), listed.index)]
    table = pd.DataFrame(
        {
            "Group": listed.index,
            "Offers": listed.to_numpy(),
            "Offer": headlines(analysis, first_rows),
            "Cluster": [analysis.names.get(cluster, "") for cluster in analysis.clusters[first_rows]],
        }
    )
    key = f"repost_groups_{fingerprint(table.to_json())}"
    event = st.dataframe(table, hide_index=True, key=key, on_select="rerun", selection_mode="single-row-required")
    group = listed.index[next(iter(event["selection"]["rows"]), 0)]
    st.markdown(f"**The offers of group {group}**")
    members = np.flatnonzero(groups == group)
    show_offers(analysis, members, "repost_offers", _differences(analysis, members))
    rows = np.argsort(groups, kind="stable")[-sizes.sum() :]
    table_download("All these offers, group by group", lambda: analysis.table().iloc[rows], "reposts")


def _differences(analysis: Analysis, rows: np.ndarray) -> pd.DataFrame:
    """What tells these reposts apart, since their titles seldom do."""
    offers = analysis.offers
    days = pd.Series(offers.dates[rows]).dt.date
    facts = pd.DataFrame({"Date": days, "Employer": offers.employers[rows], "Place": offers.places[rows]})
    return facts.loc[:, facts.nunique() > 1]


def show_reading(analysis: Analysis) -> None:
    """Where to look if a result seems odd."""
    for notice in analysis.notices:
        st.info(escape_markdown(notice))
    sections = {"Sentences ignored": _show_boilerplate, "Words kept and dropped": _show_words}
    if (analysis.corpus.foreign != "").any():
        sections["Other languages"] = _show_foreign
    if analysis.suggestion:
        sections["Number of clusters"] = _show_suggestion
    for heading, show in sections.items():
        st.subheader(heading)
        show(analysis)


def _show_boilerplate(analysis: Analysis) -> None:
    stats = analysis.text_stats
    if not analysis.settings.text.drop_boilerplate:
        st.info(SWITCHED_OFF)
    elif not stats.boilerplate:
        st.markdown("No sentence was removed: none recurs under unrelated titles.")
    else:
        st.markdown(
            "Sentences that recur under unrelated titles describe the employer, not the job, so they are ignored. "
            f"They made up {stats.boilerplate_words / stats.words:.0%} of the whole file's words. "
            f"Here are the commonest, up to {SHOWN}."
        )
        st.dataframe(
            {"Times": list(stats.boilerplate.values()), "Sentence": list(stats.boilerplate)},
            hide_index=True,
            row_height=64,
            column_config={"Times": st.column_config.Column(width=70), "Sentence": st.column_config.Column(width=800)},
        )


def _show_words(analysis: Analysis) -> None:
    corpus, stats = analysis.corpus, analysis.text_stats
    terms = corpus.vocabulary.terms
    st.markdown(
        f"Of {counted(stats.words, 'word')} read in the whole file, in {language_name(corpus.vocabulary.language)}, "
        f"{counted(len(terms), 'term')} shape the clusters, out of {stats.distinct_terms:,}. "
        f"A term is a word in all its forms, such as “manage” and “managing”. Each list has the {SHOWN} commonest."
    )
    lists: dict[str, Mapping[str, int]] = {
        "Kept": _commonest_terms(analysis),
        "Dropped: words of grammar": stats.stop_words,
        "Dropped: rare, boilerplate or ignored": stats.dropped_terms,
    }
    for column, (heading, words) in zip(st.columns(len(lists)), lists.items(), strict=True):
        column.markdown(f"**{heading}**")
        column.dataframe({"Word": list(words), "Times": list(words.values())}, hide_index=True)


def _show_foreign(analysis: Analysis) -> None:
    foreign, language = analysis.corpus.foreign, language_name(analysis.corpus.vocabulary.language)
    rows = np.flatnonzero((foreign != "") & analysis.in_scope)
    st.markdown(f"Offers that are clearly in another language than {language}: {len(rows) or 'none'}.")
    if len(rows):
        languages = pd.DataFrame({"Language": map(language_name, foreign[rows])})
        show_offers(analysis, rows, key="foreign_offers", extra=languages)


def _show_suggestion(analysis: Analysis) -> None:
    suggestion = analysis.suggestion
    assert suggestion
    st.markdown(
        f"With no short list of labels to follow, offermap suggests **{counted(suggestion.clusters, 'cluster')}**. "
        "It is a starting point: set another number in the sidebar for broader or finer kinds of job."
    )
    if len(suggestion.tried):
        curve = pd.DataFrame({"clusters": suggestion.tried, "score": suggestion.scores})
        show_chart(suggestion_curve(curve, suggestion.clusters))
        st.caption("The score says how clearly the offers fall into that many groups.")


def show_unplaced(analysis: Analysis) -> None:
    rows = np.flatnonzero(~analysis.placed & (analysis.in_scope | analysis.scope.is_whole))
    if not len(rows):
        st.markdown("Every offer has a cluster.")
        return
    rows = rows[np.argsort(~analysis.corpus.included[rows], kind="stable")]  # those that no filter explains come first
    reasons = _results(analysis)["unplaced_reason"].iloc[rows].astype(str).reset_index(drop=True)
    listed = "; ".join(f"{reason} ({count:,})" for reason, count in reasons.value_counts().items())
    st.markdown(f"Offers with no cluster stay in the results, with the reason: {listed}.")
    show_offers(analysis, rows, key="unplaced_offers", extra=reasons.to_frame("Reason"))


@derived("corpus")
def _commonest_terms(analysis: Analysis) -> dict[str, int]:
    corpus = analysis.corpus
    return pd.Series(corpus.counts.total.sum(axis=0), corpus.vocabulary.terms, dtype=int).nlargest(SHOWN).to_dict()


@derived()
def _results(analysis: Analysis) -> pd.DataFrame:
    return analysis.results()
