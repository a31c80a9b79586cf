import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from offermap import Filter, OffermapError, analyse, classify, find_topics, read_offers, relations
from offermap.core import batches
from offermap.core.assignment import model_of
from offermap.core.text import tokenised, tokeniser, tokens
from offermap.core.text.scanner import BREAK, forms_of
from offermap.core.text.tokenised import TokenisedText
from offermap.core.words.index import build_index
from offermap.core.words.thesaurus import build_thesaurus
from offermap.core.words.usage import concordance


def forms(part, rows):
    stream = part.take(np.array(rows, int))
    return [[part.words.forms[form] for form in ids] for ids in np.split(stream.ids, stream.offsets[1:])[:-1]]


def test_each_role_is_tokenised_once_however_many_features_and_settings_are_used(small_table, monkeypatch):
    offers, read = read_offers(small_table.assign(profile="Permis poids lourd exigé")), []

    def tokenise(texts):
        read.extend([texts[0].as_py()] * (len(texts) == len(offers)))
        return tokeniser.tokenise(texts)

    monkeypatch.setattr(tokenised, "tokenise", tokenise)
    analysis = analyse(offers)
    assert read == [small_table.title[0], small_table.description[0]]  # the profile waits until it is needed

    only_two = [Filter("label", ("Santé", "Logistique"))]
    for changes in ({"excluded_words": ["poids lourd"]}, {"filters": only_two}, {"parts": ("title", "profile")}, {}):
        analysis = analyse(offers, previous=analysis, **changes)
        thesaurus = build_thesaurus(build_index(analysis))
        assert len(analysis.search("permis")) and len(concordance(thesaurus, "permis")) and analysis.text_stats.words
        relations(thesaurus, "permis"), find_topics(analysis, 2), model_of(analysis)
        classify(offers, analysis.settings, corpus=analysis.corpus)
    assert read == [small_table.title[0], small_table.description[0], "Permis poids lourd exigé"]


def test_forms_keep_their_capitals_and_pauses():
    part = TokenisedText.of(["Go, R and Word: go word (IT). It"]).part("description")
    assert forms(part, [0]) == [["Go", ",", "R", "and", "Word", ",", "go", "word", ",", "IT", ",", BREAK, "It", BREAK]]


WORDS = st.lists(st.sampled_from(["weld", "Pipe,", "end.", "é", "\n"]), max_size=4).map(" ".join)


@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=9), st.data())
def test_any_rows_of_joined_roles_are_their_texts_one_after_the_other(pairs, data):
    with pytest.MonkeyPatch.context() as patch:
        for module in (batches, tokens):
            patch.setattr(module, "BATCH_ROWS", 2)
        table = pd.DataFrame(pairs, columns=["title", "description"])
        text = TokenisedText(tokenised.Offers(table, tokenised.Columns("title", "description"), "pairs"))
        rows = data.draw(st.lists(st.integers(0, len(pairs) - 1)))
        expected = [[*forms_of("\n".join(pairs[row])), BREAK] for row in rows]
        assert forms(text.joined("title", "description"), rows) == expected


def test_a_profile_stands_in_for_a_blank_description(small_table):
    table = small_table.assign(profile="Permis exigé")
    table.loc[0, "description"] = ""
    body = TokenisedText(read_offers(table, profile="profile")).body(("title", "description"))
    assert ["Permis" in words for words in forms(body, [0, 1])] == [True, False]


def test_a_column_of_codes_is_refused_before_its_words_are_read(monkeypatch):
    monkeypatch.setattr(tokeniser, "MAX_DISTINCT_WORDS", 1000)
    codes = [" ".join(f"x{row}y{place}" for place in range(50)) for row in range(50)]
    with pytest.raises(OffermapError, match="2,500 different words"):
        TokenisedText.of(codes).part("description")
