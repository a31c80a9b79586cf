"""Count more offers in a corpus's terms, without choosing the terms again."""

from dataclasses import replace

import numpy as np

from ..offers import Offers
from ..settings import TextSettings
from .corpus import Corpus, foreign_languages, random_order
from .reposts import find_reposts
from .tokenised import TokenisedText


def extend_corpus(corpus: Corpus, offers: Offers, settings: TextSettings) -> Corpus:
    """The corpus of `offers`, whose first rows are those of `corpus`. The added rows shape nothing."""
    old, text, vocabulary = len(corpus.included), TokenisedText(offers), corpus.vocabulary
    included = offers.passing(settings.filters)
    included[:old] = corpus.included

    terms = vocabulary.read(text, settings, included=included)
    counts = corpus.counts.followed_by(terms.count_in(vocabulary)[old:])
    languages = foreign_languages(terms.body.languages, included)
    order, originals = random_order(terms), np.arange(len(offers))
    if settings.group_reposts:
        originals = find_reposts(terms, np.append(corpus.order, order[order >= old]))  # an old offer stays the original
    foreign = np.append(corpus.foreign, languages[old:])
    return replace(
        corpus, counts=counts, included=included, order=order, originals=originals, foreign=foreign, text=text
    )
