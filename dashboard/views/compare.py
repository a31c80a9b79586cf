"""Which method suits these offers?"""

from pathlib import Path

import streamlit as st

from offermap.core.phrasing import counted
from offermap.core.settings import Settings
from offermap.core.study.comparison import Study, cached_study, known_study, present_parts
from offermap.core.study.trials import SAMPLE_OFFERS
from offermap.core.study.verdict import describe, verdict
from offermap.dashboard.components import comparison
from offermap.dashboard.components.classifier import show_classifier
from offermap.dashboard.components.files import table_download
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.session import state

QUESTIONS = {
    "methods": (
        "Methods",
        "A method turns each offer's words into a few numbers, its dimensions. This tries the recommended method "
        "beside Correspondence Analysis (CA) and three kinds of Latent Semantic Analysis (LSA), as in Séguéla and "
        "Saporta's paper: with 10 to 200 dimensions, and with two distances. Cosine compares two offers' mix of "
        "words; Euclidean distance also counts how long or unusual they are.",
    ),
    "clusterers": ("Ways of clustering", "This tries each way of gathering similar offers, with each method."),
    "parts": (
        "Parts of an offer",
        "This reads the title, the description, the wanted profile and the company's description, alone and "
        "together, as far as the file has them.",
    ),
}
CLASSIFIER = "classifier"
CHOICES = {vary: title for vary, (title, _) in QUESTIONS.items()} | {CLASSIFIER: "Predicting labels"}


def spelt_out(settings: Settings) -> Settings:
    """So that settings with the same effect are equal."""
    parts = present_parts(state.current().offers.columns, settings.text.parts)
    return settings.change(clusterer=settings.clusterer, parts=parts)


def adopt_button(study: Study, row: int, key: str) -> None:
    settings = study.trials[row].settings
    in_use = spelt_out(settings) == spelt_out(state.current().settings)
    edited = " before your edits" if state.current().partition.regrouped else ""
    st.button(
        f"In use{edited}: {describe(study, row)}" if in_use else f"Use {describe(study, row)}",
        key=key,
        type="primary" if key == "adopt_best" else "secondary",
        disabled=in_use,
        on_click=lambda: state.refit(tuned_on_labels=study.labels is not None, **settings.flat()),
    )


def show_study(study: Study) -> None:
    advice = verdict(study)
    st.markdown(f"**{advice.sentences[0]}**")
    st.markdown(" ".join(advice.sentences[1:]))
    adopt_button(study, advice.row, "adopt_best")
    if agreement := state.current().agreement:
        edits = ", with your edits," if state.current().partition.regrouped else ""
        st.markdown(f"The clusters in use{edits} have a kappa of {agreement.scores.kappa:.2f}.")
    st.caption(QUESTIONS[study.vary][1])
    for notice in study.notices:
        st.info(escape_markdown(notice))

    clicked = comparison.show_scores(study)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rows, first = study.table.index, advice.row if clicked is None else clicked
        row = st.selectbox("Any setting", rows, first, format_func=lambda row: describe(study, row))
        adopt_button(study, row, "adopt_other")
    if study.labels is not None:
        st.caption("A setting chosen here is marked as chosen with the labels, since that flatters its score.")

    st.subheader("Ranking" if study.labels is not None or study.vary == "methods" else "Summary")
    comparison.show_ranking(study)
    if study.vary == "methods":
        st.subheader("Do the methods find the same clusters?")
        comparison.show_agreement(study)
        st.subheader("Do they find the same dimensions?")
        comparison.show_correlations(study)
    sizes = (len(study.table), "setting"), (study.offers, "offer"), (study.clusters, "cluster")
    label = "{} on {}, in {}".format(*(counted(*size) for size in sizes))
    table_download(label, lambda: study.table, f"{Path(state.current().offers.name).stem}-{study.vary}")


analysis = state.current()
st.title("Which method suits these offers?")
vary = st.segmented_control(
    "What to compare",
    CHOICES,
    default="methods",
    required=True,
    format_func=CHOICES.__getitem__,
    key="compare_vary",
    persist_state="session",
)
if vary == CLASSIFIER:
    show_classifier(analysis)
elif study := known_study(analysis, vary):
    show_study(study)
else:
    st.markdown(
        "**See which setting's clusters come closest to your labels.**"
        if analysis.agreement
        else "**With no labels to score against, see how far the settings agree with each other.**"
    )
    st.markdown(QUESTIONS[vary][1])
    if analysis.corpus.included.sum() > SAMPLE_OFFERS:
        st.markdown(f"This file is large, so the comparison takes a random {SAMPLE_OFFERS:,} of its offers.")
    st.button(
        "Run the comparison", key="run_comparison", type="primary", on_click=state.background, args=(cached_study, vary)
    )
    st.caption("It usually takes under a minute, and changes nothing until you choose a setting.")
