"""What an analysis has learnt, without its offers: enough to place new ones."""

from dataclasses import dataclass, replace

import pandas as pd

from .analysis import Analysis
from .cache import derived, if_ready
from .clusters.agreement import UNPLACED
from .clusters.novelty import NoveltyDetector, fit_novelty_detector
from .labels.classifier import Classifier, fit_classifier
from .model import Model
from .offers import Columns, Offers, read_offers, with_results
from .offers.columns import Asked
from .placement import placement_table
from .settings import TextSettings
from .text.counts import Counts
from .text.tokenised import TokenisedText
from .text.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Assigner(Model):
    """A model, with the text steps that lead to it and the checks that follow it."""

    columns: Columns
    text: TextSettings
    vocabulary: Vocabulary
    novelty: NoveltyDetector
    classifier: Classifier | None

    def aligned(self, offers: Offers | pd.DataFrame, **roles: Asked) -> Offers:
        """The offers, where a column that the fitted file had plays the same role, unless `roles` names another."""
        table = offers.table if isinstance(offers, Offers) else offers
        learnt = {part: names for part in self.text.parts if (names := self.columns.of(part))}
        known: dict[str, Asked] = {
            part: [name for name in names if name in table.columns]
            for part, names in learnt.items()
            if names[0] in table.columns
        }
        known |= {role: name for role, name in roles.items() if name is not None}
        if isinstance(offers, pd.DataFrame):
            offers = Offers(table, Columns(), "table") if learnt.keys() <= known.keys() else read_offers(table)
        offers = offers.with_columns(**known)
        notices = [
            f"These offers have no {part.replace('_', ' ')}, which the clusters were learnt from, so they are placed "
            "less well. If a column holds it, choose that column."
            for part in learnt
            if getattr(offers.columns, part) is None
        ]
        return replace(offers, notices=(*offers.notices, *notices))

    def count(self, offers: Offers) -> Counts:
        """The counts of the fitted terms in offers whose columns are `aligned`."""
        return self.vocabulary.count(TokenisedText(offers), self.text)

    def assign(self, offers: Offers | pd.DataFrame, **roles: Asked) -> pd.DataFrame:
        """The new offers with their clusters. No offer's result depends on the others, so any batching works."""
        table = offers.table if isinstance(offers, Offers) else offers
        offers = self.aligned(offers, **roles)
        text = TokenisedText(offers)
        counts = self.vocabulary.count(text, self.text)
        subclusters = self.place_in_subclusters(counts)
        results = placement_table(subclusters, self.partition, counts)
        results["fits_none"] = (subclusters == UNPLACED) | self.novelty.fits_none(counts)
        if self.classifier:
            results = results.join(self.classifier.predict(text, counts).reset_index(drop=True))
        return with_results(table, results)


def model_of(analysis: Analysis, predict_labels: bool = True) -> Assigner:
    """What places new offers in the analysis's clusters, as they are edited."""
    return Assigner(
        analysis.space,
        analysis.partition,
        analysis.offers.columns,
        analysis.settings.text,
        analysis.corpus.vocabulary,
        _novelty_detector(analysis),
        _classifier(analysis) if predict_labels else None,
    )


def known_model(analysis: Analysis) -> Assigner | None:
    """What `model_of` gives, if that would train nothing."""
    has_classifier = if_ready(_classifier, analysis) is not None
    if if_ready(_novelty_detector, analysis) is None or (len(analysis.labels.categories) and not has_classifier):
        return None
    return model_of(analysis, predict_labels=has_classifier)


@derived("corpus", "clusters")
def _novelty_detector(analysis: Analysis) -> NoveltyDetector:
    fitted = analysis.corpus.fitted
    return fit_novelty_detector(analysis.corpus.counts[fitted], analysis.clusters[fitted])


@derived("offers", "corpus", "labels")
def _classifier(analysis: Analysis) -> Classifier | None:
    return fit_classifier(analysis)
