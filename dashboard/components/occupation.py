"""One offer's occupation, which the user can overrule."""

import numpy as np
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.occupations import coded, guessed, overrule
from offermap.core.jobs.coding import NO_OCCUPATION
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.session import state

UNSURE = 0.3  # under this confidence, the code is wrong more than twice as often as right


def show_occupation(analysis: Analysis, row: int, key: str) -> None:
    """An offer's occupation, its next two guesses as buttons, and a list of all the others."""
    coding, guesses = coded(analysis), guessed(analysis)
    jobs, language = coding.framework.occupations, analysis.corpus.vocabulary.language
    key = f"{key}_{row}_{state.version()}"

    def named(number: int) -> str:
        if number == NO_OCCUPATION:
            return "No occupation"
        name, code = jobs[number].wording(language).name, jobs[number].code
        return name if code == name else f"{name} ({code})"

    def choose(number: int) -> None:
        reposts = np.flatnonzero(analysis.jobs == analysis.jobs[row])
        state.act(overrule, reposts, "" if number == NO_OCCUPATION else jobs[number].id)
        st.rerun()  # the offer is read in a fragment, and the whole page must follow

    best, chance = int(coding.occupations[row]), coding.chances[row, 0]
    how = "as you chose" if chance == 1 else f"{'a guess, ' * (chance < UNSURE).item()}{chance:.0%} confident"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        matched = best != NO_OCCUPATION or chance == 1
        found = f"Occupation: **{escape_markdown(named(best))}**, {how}." if matched else "No occupation matches it."
        st.markdown(f"{found} Change it to:", width="content")
        for other in [int(guess) for guess in guesses.guesses[row] if guess not in (best, NO_OCCUPATION)][:2]:
            if st.button(escape_markdown(named(other)), key=f"action_guess_{other}_{key}"):
                choose(other)
        others = [NO_OCCUPATION, *range(len(jobs))]
        chosen = st.selectbox(
            "Another occupation",
            others,
            None,
            named,
            key=f"occupation_{key}",
            placeholder="Another…",
            label_visibility="collapsed",
            width=240,
        )
    if chosen is not None:
        choose(chosen)
