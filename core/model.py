"""What an analysis has learnt, without its offers: enough to place new ones."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .analysis import Analysis
from .clusters.agreement import UNPLACED
from .clusters.novelty import Familiarity, fit_familiarity
from .clusters.partition import Partition
from .labels.classifier import Classifier, fit_classifier
from .offers import Columns, Offers, read_offers, with_results
from .placement import placement_table
from .settings import TextSettings
from .space.methods import Space, project
from .text.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Model:
    columns: Columns
    text: TextSettings
    vocabulary: Vocabulary
    space: Space
    partition: Partition
    familiarity: Familiarity
    classifier: Classifier | None

    def assign(self, offers: Offers | pd.DataFrame, **roles: str | None) -> pd.DataFrame:
        """The new offers with their clusters. An offer's result does not depend on the others, so any batching works.

        A column that the fitted file had plays the same role here, unless `roles` names another.
        """
        table = offers.table if isinstance(offers, Offers) else offers
        known = {part: name for part in self.text.parts if (name := getattr(self.columns, part)) in table.columns}
        known |= {role: name for role, name in roles.items() if name is not None}
        if isinstance(offers, pd.DataFrame):
            complete = all(part in known for part in self.text.parts if getattr(self.columns, part))
            offers = Offers(table, Columns(), "table") if complete else read_offers(table)
        offers = offers.with_columns(**known)

        counts = self.vocabulary.count(offers, self.text)
        clusters = np.where(counts.sizes > 0, self.partition.place(project(self.space, counts)), UNPLACED)
        results = placement_table(clusters, self.partition, counts)
        results["fits_none"] = (clusters == UNPLACED) | self.familiarity.fits_none(counts)
        if self.classifier:
            results = results.join(self.classifier.predict(offers).reset_index(drop=True))
        return with_results(table, results)


def model_of(analysis: Analysis) -> Model:
    corpus = analysis.corpus
    return Model(
        analysis.offers.columns,
        analysis.settings.text,
        corpus.vocabulary,
        analysis.space,
        analysis.partition,
        fit_familiarity(corpus.counts[corpus.fitted], analysis.clusters[corpus.fitted]),
        fit_classifier(analysis),
    )
