from collections import Counter

import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from offermap.core.labels.phrases import count_letters, count_runs, stream, text_keys
from offermap.core.text.tokens import tokenise

SENTENCES = st.lists(st.lists(st.sampled_from(["not", "good", "bad", "very"]), max_size=6), max_size=3)


def tokens(*texts):
    return tokenise(pa.chunked_array([texts], pa.large_string()))


@given(st.lists(SENTENCES, min_size=1, max_size=4), st.integers(1, 4))
def test_runs_are_those_of_a_plain_loop(texts, length):
    tallies = count_runs(stream(tokens(*(" ! ".join(map(" ".join, text)) for text in texts)), str), length)
    names = tallies.spell(list(range(len(tallies.keys))))
    for text, counts in zip(texts, tallies.counts.toarray(), strict=True):
        runs = [words[start : start + length] for words in text for start in range(len(words) - length + 1)]
        assert +Counter(dict(zip(names, counts, strict=True))) == Counter(map(" ".join, runs))


def test_a_run_has_the_same_key_in_another_file():
    one, other = (count_runs(stream(tokens(text), str), 2) for text in ("not good", "all good not good"))
    assert other.spell((other.keys == one.keys[0]).nonzero()[0]) == ["not good"]


def test_letters_tie_a_misspelling_to_its_word():
    counts = count_letters(stream(tokens("développeur", "developeur", "nurse"), str)).counts
    assert (counts @ counts.T).toarray()[0, 1:].tolist() == [7, 0]


def test_text_keys_follow_the_words_and_their_order():
    keys = text_keys(tokens("Good, not bad.", "good not bad", "bad, not good", "..."))
    assert keys[0] == keys[1] != keys[2]
    assert keys[3] == 0
