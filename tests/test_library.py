import inspect
import json
from pathlib import Path

import pandas as pd
import pytest

import offermap

CLEAN = Path(__file__).parent / "files/clean.csv"


def test_a_path_a_frame_and_offers_give_one_analysis(small_table):
    sources = CLEAN, str(CLEAN), small_table, offermap.read_offers(CLEAN)
    assert len({tuple(offermap.analyse(source).clusters) for source in sources}) == 1


def test_results_keep_a_shuffled_frames_index(small_table):
    expected = offermap.analyse(small_table).table().cluster_name
    shuffled = small_table.sample(frac=1, random_state=0)
    analysis = offermap.analyse(shuffled)
    shuffled["found"] = analysis.table().cluster_name
    assert shuffled.found.sort_index().tolist() == expected.tolist()
    found = analysis.search("cariste", top=2)
    assert shuffled.title[found.index].tolist() == found.title.tolist()


def test_none_means_the_default(small_table):
    assert offermap.analyse(small_table, method=None, dissimilarity=None).settings == offermap.Settings()


def test_edits_chain_and_survive_saving(small_table, tmp_path):
    edited = offermap.analyse(small_table).merge([1, 2]).rename(1, "Mine")
    edited.save(tmp_path / "mine.offermap")
    opened = offermap.open_analysis(tmp_path / "mine.offermap")
    assert opened.summary().name[1] == "Mine"
    assert opened.summary().share.sum() == pytest.approx(1)
    assert len(opened.undo().undo().names) == 4
    pd.testing.assert_series_equal(opened.assign(CLEAN).cluster, edited.table().cluster)


def test_it_shows_in_a_few_lines_and_keeps_users_text_as_text(english_analysis):
    analysis = english_analysis.rename(1, "<script>")
    assert len(repr(analysis).splitlines()) == 1 + len(analysis.names)
    assert "&lt;script&gt;" in analysis._repr_html_() and "<script>" not in analysis._repr_html_()


def test_terms_come_for_one_cluster_or_for_all(english_analysis):
    every = english_analysis.terms(top=3)
    assert every[every.cluster == 2].term.tolist() == english_analysis.terms(2, top=3).term.tolist()
    with pytest.raises(offermap.OffermapError, match="no cluster 99"):
        english_analysis.terms(99)


def test_the_map_is_a_chart_that_names_every_cluster(english_analysis):
    drawn = json.dumps(english_analysis.rename(1, "Mine").map_chart().to_dict())
    assert "Mine" in drawn


@pytest.mark.parametrize("name", offermap.__all__)
def test_every_public_name_is_documented(name):
    documentation = inspect.getdoc(getattr(offermap, name))
    assert documentation and not documentation.startswith(f"{name}(")


def test_the_command_gives_its_version(run_offermap, capsys):
    with pytest.raises(SystemExit, match="0"):
        run_offermap("--version")
    assert capsys.readouterr().out == f"offermap {offermap.__version__}\n"


def test_classify_takes_a_frame(small_table):
    assert offermap.classify(small_table[::-1]).table().index.equals(small_table.index[::-1])


def test_saving_never_overwrites_a_table(english_analysis, tmp_path):
    with pytest.raises(offermap.OffermapError, match="names a table"):
        english_analysis.save(tmp_path / "offers.csv")
