"""Point out a cluster that stands for one employer or one advert, and not for a kind of job."""

from dataclasses import dataclass

import numpy as np

from ..clusters.agreement import UNPLACED
from ..offers import Offers
from ..text.corpus import Corpus

OFFERS_READ = 20_000  # so that even a small cluster of a large file has many
FEWEST_OFFERS = 8  # in a smaller cluster, one source can dominate by chance
ONE_ADVERT = 0.6  # of a cluster's rows
ONE_EMPLOYER = 0.85  # of a cluster's rows; a large employer may well post most of a real kind of job
USUAL_EMPLOYER = 0.4  # one that posts this share of the whole file is expected to fill clusters


@dataclass(frozen=True)
class Oddity:
    """A cluster that is mostly one "advert" or one "employer", with the share of its rows that are."""

    cluster: int
    kind: str
    share: float
    employer: str = ""

    def __str__(self) -> str:
        if self.kind == "advert":
            return f"Cluster {self.cluster} is mostly one advert, whose reposts are {self.share:.0%} of its rows."
        return (
            f"Cluster {self.cluster} may reflect one employer's way of writing more than a kind of job: "
            f"{self.share:.0%} of its offers are from “{self.employer}”."
        )


def odd_clusters(offers: Offers, corpus: Corpus, clusters: np.ndarray) -> dict[int, Oddity]:
    """Each such cluster, by number."""
    rows = corpus.rows_where(clusters != UNPLACED)[:OFFERS_READ]
    employers, oddities = offers.employers[rows], {}
    for cluster in np.unique(clusters[rows]).tolist():
        inside = clusters[rows] == cluster
        if inside.sum() < FEWEST_OFFERS:
            continue
        _, reposts = _commonest(corpus.originals[rows[inside]])
        employer, share = _commonest(employers.codes[inside])
        if reposts >= ONE_ADVERT:
            oddities[cluster] = Oddity(cluster, "advert", reposts)
        elif employer >= 0 and share >= ONE_EMPLOYER and np.mean(employers.codes == employer) < USUAL_EMPLOYER:
            oddities[cluster] = Oddity(cluster, "employer", share, employers.categories[employer])
    return oddities


def _commonest(values: np.ndarray) -> tuple[int, float]:
    found, counts = np.unique(values, return_counts=True)
    return int(found[counts.argmax()]), counts.max() / len(values)
