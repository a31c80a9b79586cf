"""The agreement scores in plain words, for the page and the report."""

import pandas as pd

from offermap.core.analysis import Analysis
from offermap.core.clusters.agreement import Agreement
from offermap.core.labels.contingency import contingency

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


def verdict(analysis: Analysis) -> str:
    """The one score in a sentence, with no text from the file; "" if there are no scores."""
    if (found := contingency(analysis)) is None:
        return ""
    return (
        f"The clusters match the labels {found.degree}: {found.matched:,} of {analysis.scope.counted(found.total)} "
        f"({found.share:.0%}) are in the cluster paired with their label."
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
    if (agreement := analysis.agreement) is None or (found := contingency(analysis)) is None:
        return []
    left_out, counted = int(analysis.weights.sum()) - found.total, analysis.scope.counted
    notes = {
        f"The scores leave out {counted(left_out)} with no label.": left_out > 0,
        f"Labels taken from the clusters agree with them by construction: that is {counted(found.from_clusters)}.": (
            found.from_clusters > 0
        ),
        "The clusters were edited by hand, so the scores judge those edits as well as the method.": (
            analysis.partition.regrouped
        ),
        "These settings were chosen for their score on these labels, which flatters it.": analysis.tuned_on_labels,
        "The search for the best F-measure was cut short: the true one may be higher.": not agreement.scores.f_is_exact,
    }
    return [note for note, applies in notes.items() if applies]
