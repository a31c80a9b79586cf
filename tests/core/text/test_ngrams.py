from collections import Counter

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from offermap.core.text.ngrams import Passage, count_letters, count_runs, text_keys
from offermap.core.text.stems import stem_parts
from offermap.core.text.tokenised import TokenisedText

SENTENCES = st.lists(st.lists(st.sampled_from(["not", "good", "bad", "very"]), max_size=6), max_size=3)


def tokens(*texts):
    return TokenisedText.of(texts).part("description")


def passages(*texts):
    stemmed = stem_parts([tokens(*texts)], pd.Categorical(["en"] * len(texts)), lambda language: str)
    return [Passage.of(stemmed[0], np.arange(len(texts)))]


@given(st.lists(SENTENCES, min_size=1, max_size=4), st.integers(1, 4))
def test_runs_are_those_of_a_plain_loop(texts, length):
    tallies = count_runs(passages(*(" ! ".join(map(" ".join, text)) for text in texts)), length)
    names = tallies.spell(list(range(len(tallies.keys))))
    for text, counts in zip(texts, tallies.counts.toarray(), strict=True):
        runs = [words[start : start + length] for words in text for start in range(len(words) - length + 1)]
        assert +Counter(dict(zip(names, counts, strict=True))) == Counter(map(" ".join, runs))


def test_a_run_has_the_same_key_in_another_file():
    one, other = (count_runs(passages(text), 2) for text in ("not good", "all good not good"))
    assert other.spell((other.keys == one.keys[0]).nonzero()[0]) == ["not good"]


def test_letters_tie_a_misspelling_to_its_word():
    counts = count_letters(passages("développeur", "developeur", "nurse")).counts
    assert (counts @ counts.T).toarray()[0, 1:].tolist() == [7, 0]


def test_text_keys_follow_the_words_and_their_order():
    keys = text_keys(tokens("Good, not bad.", "good not bad", "bad, not good", "..."), np.arange(4))
    assert keys[0] == keys[1] != keys[2]
    assert keys[3] == 0
