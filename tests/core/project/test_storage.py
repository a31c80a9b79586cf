import io
import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest

import offermap
from offermap import Filter, OffermapError, analyse, merge, open_analysis, open_model, rename, split, undo
from offermap.core import assignment
from offermap.core.offers import Upload, limits, table_bytes
from offermap.core.project import archive
from offermap.core.project.storage import MANIFEST, analysis_bytes
from offermap.core.text.lexicon import Lexicon

SAVED = Path(__file__).parents[2] / "saved"
VERSION_1 = SAVED / "version-1.offermap"


@pytest.fixture(scope="module")
def edited(english_offers):
    places = tuple(sorted(set(english_offers.table.location))[1:])
    analysis = analyse(english_offers, excluded_words=["team"], filters=[Filter("location", places)])
    return replace(split(merge(rename(analysis, 1, "=Mine"), [2, 3]), 4), decisions={3: "HR"})


@pytest.fixture(scope="module")
def saved(edited):
    return analysis_bytes(edited)


def rewritten(saved, change):
    """The archive with each member passed through `change(name, data)`."""
    sink = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved)) as source, zipfile.ZipFile(sink, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, change(name, source.read(name)))
    return Upload("a.offermap", sink.getvalue())


def test_a_new_process_exports_the_same_table(edited, tmp_path):
    offermap.save_analysis(edited, tmp_path / "a.offermap")
    script = "import offermap as o; o.write_table(o.open_analysis('a.offermap').table(), 'a.csv')"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert (tmp_path / "a.csv").read_bytes() == table_bytes(edited.table(), ".csv")


def test_settings_edits_and_decisions_come_back(edited, saved):
    opened = open_analysis(Upload("a.offermap", saved))
    assert (opened.settings, opened.decisions, opened.notices) == (edited.settings, edited.decisions, edited.notices)
    assert undo(undo(opened)).names == undo(undo(edited)).names
    assert analyse(opened.offers, opened.settings, previous=opened).names == edited.names


def test_the_same_analysis_gives_the_same_bytes(edited, saved):
    assert analysis_bytes(edited) == saved


@pytest.mark.parametrize("path", sorted(SAVED.glob("*.offermap")), ids=lambda path: path.stem)
def test_files_saved_by_every_version_open_whole(path):
    analysis, expected = open_analysis(path), pd.read_csv(path.with_suffix(".csv"), dtype=str)
    exported = pd.read_csv(io.BytesIO(table_bytes(analysis.table(), ".csv")), dtype=str)
    pd.testing.assert_frame_equal(exported[expected.columns], expected)
    assert len(analysis.partition.edits) >= 3
    rows = analysis.corpus.included
    assigned = open_model(path).assign(analysis.offers)[rows]
    assert np.mean(assigned.cluster == analysis.clusters[rows]) >= 0.97
    assert np.mean(assigned.predicted_label.astype("str") == np.asarray(analysis.labels[rows])) > 0.9


def test_version_2_keeps_the_work_that_no_export_shows():
    analysis = open_analysis(SAVED / "version-2.offermap")
    assert (analysis.scope.unit, analysis.pay_rule.days, len(analysis.own_skills)) == ("rows", 4, 1)
    assert list(analysis.overruled) == [2] and analysis.framework is not None


def test_a_pickle_is_never_loaded():
    pickled = io.BytesIO()
    np.save(pickled, np.array([{}], dtype=object))
    with pytest.raises(OffermapError, match="damaged") as refusal:
        open_analysis(
            rewritten(VERSION_1.read_bytes(), lambda name, data: pickled.getvalue() if ".npy" in name else data)
        )
    assert "allow_pickle" in str(refusal.value.__cause__)


def test_other_files_are_refused_with_their_cause(saved, monkeypatch):
    newer = rewritten(saved, lambda name, data: json.dumps({"version": 99}) if name == MANIFEST else data)
    for source, message in (
        (newer, "newer offermap"),
        (Upload("a.offermap", saved[:5000]), "damaged"),
        (Upload("a.csv", b"title\nNurse"), "not a saved analysis"),
        ("missing.offermap", "No such file"),
    ):
        with pytest.raises(OffermapError, match=message):
            open_analysis(source)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    assert open_analysis(Upload("a.offermap", saved))  # whatever could be saved opens
    monkeypatch.setattr(archive, "MOST_INFLATION", 1)
    with pytest.raises(OffermapError, match="unpacks to"):
        open_analysis(Upload("a.offermap", saved))


def test_saving_trains_nothing_and_the_model_is_the_same_either_way(english_offers, monkeypatch):
    analysis, new = analyse(english_offers.take(np.arange(200))), english_offers.table[200:260]
    with monkeypatch.context() as patch:
        for name in ("fit_classifier", "fit_novelty_detector"):
            patch.setattr(assignment, name, None)
        without_model = Upload("a.offermap", analysis_bytes(analysis))
    expected = analysis.assign(new)
    pd.testing.assert_frame_equal(open_model(without_model).assign(new), expected)
    monkeypatch.setattr(pq, "ParquetFile", None)  # once learnt, it is saved, and read without the offers
    pd.testing.assert_frame_equal(open_model(Upload("a.offermap", analysis_bytes(analysis))).assign(new), expected)


def test_a_file_with_any_part_changed_is_damaged(saved):
    for changed in zipfile.ZipFile(io.BytesIO(saved)).namelist():

        def change(name, data, changed=changed):
            if name == MANIFEST == changed:
                return data.replace(b'"decisions"', b'"other"')
            return data[:-1] + bytes([data[-1] ^ 1]) if name == changed else data

        with pytest.raises(OffermapError, match="damaged"):
            open_analysis(rewritten(saved, change))


@pytest.mark.parametrize(
    ("whole", "cut"),
    [('"accompagner", ', ""), ('"label": "Posting_JobFamily_"', '"label": "Gone"'), ("[[5, ", "[[48, ")],
)
def test_a_version_1_file_with_a_part_removed_is_damaged(whole, cut):
    def change(name, data):
        return data.replace(whole.encode(), cut.encode()) if name == MANIFEST else data

    with pytest.raises(OffermapError, match="damaged"):
        open_analysis(rewritten(VERSION_1.read_bytes(), change))


def test_version_1_edits_can_be_undone_and_it_is_saved_again_whole():
    old = open_analysis(VERSION_1)
    again = open_analysis(Upload("a.offermap", analysis_bytes(old)))
    pd.testing.assert_frame_equal(again.table(), old.table())
    assert again.decisions == {5: "Logistique"} and again.names[1] == "Nos métiers"
    first = undo(undo(undo(again)))
    assert first.names[1] == "Comptable (budget, factures)" and list(first.names) == [1, 2, 3, 4]


def test_a_version_1_model_places_offers_as_before_under_other_text_steps(monkeypatch):
    monkeypatch.setattr(Lexicon, "stem", lambda _, word: word.lower()[::-1][:-3] or word)
    analysis = open_analysis(VERSION_1)
    assigned, rows = open_model(VERSION_1).assign(analysis.offers), analysis.placed
    assert np.mean(assigned.cluster[rows] == analysis.clusters[rows]) >= 0.97


def test_a_version_1_analysis_can_be_clustered_again_with_its_work():
    old = open_analysis(VERSION_1)
    new = analyse(old.offers, old.settings, previous=old)
    assert "Nos métiers" in new.names.values() and new.decisions == old.decisions
    assert not new.corpus.vocabulary.inherited
