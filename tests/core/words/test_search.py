import math
from dataclasses import replace

import numpy as np
import pytest

from offermap.core.errors import OffermapError
from offermap.core.fitting import analyse
from offermap.core.settings import Filter
from offermap.core.words import RANKINGS
from offermap.core.words.index import build_index
from offermap.core.words.queries import UnknownWords
from offermap.core.words.search import search


def test_bm25_scores_match_values_worked_out_on_paper(analysis_of):
    index = build_index(
        analysis_of(description=["weld weld pipe steel", "weld paint", "paint wall roof door sand floor"])
    )
    weld, pipe = math.log(4 / 2), math.log(4 / 1)
    first, second = weld * 4.4 / 3.2 + pipe, weld * 2.2 / 1.75
    found = search(index, "weld pipe", ranking="words")
    assert found.score.to_dict() == pytest.approx({0: 1, 1: second / first}, abs=1e-4)


@pytest.fixture(scope="module")
def planted(english_offers):
    table = english_offers.table.copy()
    for row, column, sentence in [
        (3, "profile", "You have run Zorbix in production"),
        (500, "company_description", "<p>We resell <b>ZORBIX</b> licences</p>"),
        (7, "description", "Use Q, F# and Office 7365 at the Café Noël"),
    ]:
        table.loc[row, column] = f"{table.loc[row, column]}\n{sentence}"
    return build_index(analyse(replace(english_offers, table=table)))


def test_a_rare_word_in_any_part_comes_first_with_its_passage(planted):
    found = search(planted, "zorbix")
    assert found.passage.head(2).to_dict() == {3: "You have run Zorbix in production", 500: "We resell ZORBIX licences"}
    assert found.holds_every_word.tolist() == [True] * 2 + [False] * 18


@pytest.mark.parametrize("query", ["Q", "f#", "7365", "noel", "NOËL cafes"])
def test_letters_numbers_and_other_spellings_are_found(planted, query):
    assert search(planted, query).index[0] == 7


def test_offers_match_by_meaning_without_the_word(index):
    by_words, by_both = (search(index, "warehouse", 200, ranking=ranking) for ranking in ("words", "both"))
    wordless = by_both.drop(by_words.index).head(10)
    assert by_words.holds_every_word.all()
    assert (wordless.label == by_words.label.mode()[0]).mean() >= 0.7
    assert wordless.passage.str.len().min() > 10


def test_a_pasted_offer_finds_itself(index):
    analysis = index.analysis
    best = search(index, analysis.offers.table.description[42]).index[0]
    assert analysis.corpus.originals[best] == analysis.corpus.originals[42]


@pytest.mark.parametrize("ranking", RANKINGS)
def test_labels_and_the_number_of_clusters_do_not_sway_the_ranking(index, english_offers, ranking):
    unlabelled = build_index(analyse(english_offers.with_columns(label=None), clusters=3))
    assert search(unlabelled, "sales manager", ranking=ranking).score.equals(
        search(index, "sales manager", ranking=ranking).score
    )


def test_the_order_of_rows_does_not_sway_the_ranking(index, english_offers):
    backwards = build_index(analyse(replace(english_offers, table=english_offers.table[::-1])))
    found, expected = search(backwards, "sales manager"), search(index, "sales manager")
    assert found.passage.tolist() == expected.passage.tolist()
    assert found.score.tolist() == pytest.approx(expected.score.tolist(), abs=2e-4)


def test_results_can_be_kept_to_clusters_and_labels(index):
    wanted = search(index, "team").iloc[5]
    found = search(index, "team", clusters=[wanted.cluster], labels=[wanted.label])
    assert (set(found.cluster), set(found.label)) == ({wanted.cluster}, {wanted.label})
    with pytest.raises(OffermapError, match="no label “Astronaut”"):
        search(index, "team", labels=["Astronaut"])


def test_offers_left_out_by_a_filter_are_never_found(english_offers):
    label = english_offers.labels[0]
    index = build_index(analyse(english_offers, filters=[Filter("label", (label,))], clusters=2))
    assert np.all(search(index, "manager", 900).label == label)


def test_unknown_words_are_named_with_close_spellings(index):
    with pytest.raises(UnknownWords, match=r"“payrol”\. Did you mean “payroll”"):
        search(index, "the payrol")
    assert "Did you mean “payroll”" in search(index, "payrol manager").attrs["notices"][0]


@pytest.mark.parametrize("query", ["", " , ?"])
def test_a_query_without_words_is_refused(index, query):
    with pytest.raises(OffermapError, match="no word"):
        search(index, query)


def test_it_in_lower_case_means_the_job_family(analysis_of):
    index = build_index(analysis_of(description=["Support it when it breaks", "IT support desk", "Bake bread"]))
    assert search(index, "it support").index[0] == 1


def test_a_long_sentence_is_cut_around_the_match(analysis_of):
    index = build_index(analysis_of(description=["bake " * 100 + "sourdough " + "bread " * 100, "Drive a van"]))
    assert search(index, "sourdough").passage[0] == "… " + "bake " * 8 + "sourdough " + "bread " * 31 + "…"


@pytest.mark.parametrize("query", ["servicenow", "SERVICENOW", "Socket.io", "socket.io", "go", "salesforce.com"])
def test_a_name_is_found_however_it_is_capitalised(analysis_of, query):
    analysis = analysis_of(description=["Run ServiceNow, Salesforce.com, Socket.io and Go", "Bake the bread"])
    assert search(build_index(analysis), query, ranking="words").index.tolist() == [0]


def test_no_offer_holds_every_word_when_some_are_in_none(index):
    found = search(index, "zorb quux blorft snarf payroll specialist")
    assert not found.holds_every_word.any()
    assert found.attrs["notices"] == ("4 of these words are in no offer: “zorb”, “quux”, “blorft”, “snarf”.",)


def test_without_reposts_a_job_is_listed_once_by_its_best_offer(english_analysis):
    index, jobs = build_index(english_analysis), english_analysis.jobs
    every = search(index, "sales", len(jobs)).index
    best = every[np.sort(np.unique(jobs[every], return_index=True)[1])]
    assert len(best) < len(every)
    assert search(index, "sales", 200, reposts=False).index.tolist() == best[:200].tolist()
