"""The agreement scores in plain words, for the page and the report."""

import pandas as pd

from offermap.core.analysis import Analysis
from offermap.core.clusters.agreement import Agreement

MEANINGS = {
    "kappa": (
        "Kappa",
        "Pair each label with one cluster: how much more often than by luck an offer is in its label's cluster.",
    ),
    "f": ("F-measure", "Whether a label's cluster holds all of that label's offers, and no others."),
    "adjusted_rand": (
        "Adjusted Rand",
        "How much more often than by luck the labels and the clusters agree that two offers belong together.",
    ),
    "rand": (
        "Rand",
        "The share of pairs of offers that both put together, or both keep apart. It is high even by luck.",
    ),
    "nmi": ("NMI", "How much knowing an offer's cluster tells about its label (normalised mutual information)."),
}
# Shares of the way from chance's kappa to a perfect one. They only choose a word; the figures stand beside it.
_DEGREES = ((0.8, "closely"), (0.6, "well"), (0.35, "in part"), (0.1, "loosely"))


def verdict(agreement: Agreement) -> str:
    """One sentence, with no text from the file."""
    kappa, chance = agreement.scores.kappa, agreement.chance.kappa
    degree = next((word for least, word in _DEGREES if kappa > chance + least * (1 - chance)), "no better than chance")
    matched = agreement.table.to_numpy().diagonal()[: agreement.matched].sum()
    return (
        f"The clusters match the labels {degree}: {matched:,} of {agreement.offers:,} offers "
        f"({matched / agreement.offers:.0%}) are in the cluster paired with their label."
    )


def score_rows(agreement: Agreement) -> pd.DataFrame:
    """For each score: its `name`, `value`, what `chance` gives and its `meaning`. A perfect match scores 1."""
    scores, chance = agreement.scores, agreement.chance
    return pd.DataFrame(
        [(name, getattr(scores, key), getattr(chance, key), meaning) for key, (name, meaning) in MEANINGS.items()],
        columns=["name", "value", "chance", "meaning"],
    )


def caveats(analysis: Analysis) -> list[str]:
    """What a reader must know before quoting the scores. No text comes from the file."""
    if (agreement := analysis.agreement) is None:
        return []
    left_out = len(analysis.offers) - agreement.offers
    notes = {
        f"The scores leave out {left_out:,} of the offers, which have no label or no cluster.": left_out > 0,
        "The clusters were edited by hand, so the scores judge those edits as well as the method.": (
            analysis.partition.regrouped
        ),
        "These settings were chosen for their score on these labels, which flatters it.": analysis.tuned_on_labels,
        "The search for the best F-measure was cut short: the true one may be higher.": not agreement.scores.f_is_exact,
    }
    return [note for note, applies in notes.items() if applies]
