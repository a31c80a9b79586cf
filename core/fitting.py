"""Settings in, analysis out: the one path that the dashboard, the command line and notebooks all take."""

from dataclasses import replace
from typing import Any

import numpy as np

from .analysis import Analysis, label_count
from .cache import Cache
from .carry_over import with_work_of
from .categories import read_cleaning
from .clusters.clusterers import distinct_points
from .clusters.partition import Partition
from .clusters.subrule import Evidence
from .clusters.suggestion import MOST_CLUSTERS, SAMPLE, Suggestion, suggest_clusters
from .errors import OffermapError
from .model import fit_partition, place
from .naming.names import name_groups
from .naming.sample import Sampler
from .naming.subclusters import find_subclusters
from .offers import Offers
from .progress import Progress, silent
from .settings import Settings, SpaceSettings
from .space.methods import Space, fit_space, placeable, project, wanted_dimensions
from .text.corpus import Corpus, build_corpus
from .text.tokenised import TokenisedText


def analyse(
    offers: Offers,
    settings: Settings | None = None,
    *,
    previous: Analysis | None = None,
    progress: Progress = silent,
    **changes: Any,
) -> Analysis:
    """Cluster the offers. Settings come whole or by name: `analyse(offers, method="ca", clusters=8)`.

    The stages of a `previous` analysis are reused as far as their inputs are unchanged, and the user's work on it is
    carried over to the offers that the two share.
    """
    settings = (settings or Settings()).change(**changes)
    cache = previous.cache.copy() if previous and previous.offers.table is offers.table else Cache()

    text = previous.corpus.text if previous and previous.corpus.text.is_of(offers) else TokenisedText(offers)
    corpus = cache.get("corpus", (text, settings.text), lambda: build_corpus(offers, settings.text, progress, text))

    progress("Finding the dimensions", 0.55)
    wanted, suggestion = settings.clustering.clusters or label_count(offers, corpus), None
    if wanted is None:
        suggestion = cache.get("suggestion", (corpus,), lambda: _suggestion(corpus, cache))
        wanted = suggestion.clusters
    space = _space(corpus, settings.space, wanted, cache)
    points = cache.get("points", (space,), lambda: project(space, corpus.counts))

    progress("Forming the clusters", 0.8)
    _check_fillable(points[corpus.fitted], settings)
    unnamed = offers.columns.of("company"), offers.columns.of("place")  # their words are kept out of the names
    partition_inputs = (points, wanted, settings.clusterer, settings.clustering.dissimilarity, unnamed)
    partition = cache.get(
        "partition", partition_inputs, lambda: _partition(offers, settings, corpus, space, points, wanted)
    )

    notices = _fit_notices(partition, wanted, space, settings.space.dimensions)
    analysis = Analysis(offers, settings, corpus, space, points, partition, suggestion, notices, cache=cache)
    categories, decisions = read_cleaning(offers)
    analysis = replace(analysis, categories=categories, decisions=decisions)
    return analysis if previous is None else with_work_of(previous, analysis)


def remember_corpus(analysis: Analysis) -> Analysis:
    """Let a refit of an analysis that was read from disk reuse its corpus, whose text is tokenised only at need."""
    corpus = analysis.corpus
    if corpus.text is None or not corpus.text.is_of(analysis.offers):
        corpus = replace(corpus, text=TokenisedText(analysis.offers))
    if not (corpus.vocabulary.inherited or analysis.addition):
        analysis.cache.get("corpus", (corpus.text, analysis.settings.text), lambda: corpus)
    return replace(analysis, corpus=corpus)


def _space(corpus: Corpus, settings: SpaceSettings, clusters: int, cache: Cache) -> Space:
    dimensions = wanted_dimensions(settings, clusters)
    inputs = (corpus, replace(settings, dimensions=dimensions))
    return cache.get("space", inputs, lambda: fit_space(corpus.counts[corpus.fitted], settings, dimensions))


def _suggestion(corpus: Corpus, cache: Cache) -> Suggestion:
    """It is made in the default space whatever the method, so that changing the method keeps the number."""
    space = _space(corpus, SpaceSettings(), MOST_CLUSTERS, cache)
    return suggest_clusters(space.project(corpus.counts[corpus.fitted[:SAMPLE]]))


def _partition(
    offers: Offers, settings: Settings, corpus: Corpus, space: Space, points: np.ndarray, wanted: int
) -> Partition:
    partition = fit_partition(points[corpus.fitted], settings, wanted)
    clusters = place(partition, points, placeable(space, corpus.counts))
    samples = Sampler(offers, corpus, settings.text.excluded_words).samples(clusters)
    return Partition(
        partition.rule, name_groups(samples), *find_subclusters(samples, Evidence(points, corpus.counts.title))
    )


def _check_fillable(points: np.ndarray, settings: Settings) -> None:
    """A default shrinks to fit, but a number of clusters that was asked for must be met."""
    asked = settings.clustering.clusters
    if asked and asked > (most := distinct_points(points, settings.clustering.dissimilarity)):
        raise OffermapError(
            f"These offers are too few or too alike for {asked} clusters. The largest usable number is {most}."
        )


def _fit_notices(partition: Partition, wanted: int, space: Space, asked_dimensions: int | None) -> tuple[str, ...]:
    notices = []
    if len(partition.names) < wanted:
        notices.append(f"These offers are too few or too alike for {wanted} clusters, and fill {len(partition.names)}.")
    if asked_dimensions and space.dimensions < asked_dimensions:
        notices.append(f"The number of dimensions is {space.dimensions}, which is all that these offers have.")
    return tuple(notices)
