import io
import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import offermap
from offermap import Filter, OffermapError, analyse, merge, open_analysis, open_model, rename, split, undo
from offermap.core.offers import Upload, limits, table_bytes
from offermap.core.project.storage import MANIFEST, analysis_bytes

SAVED = Path(__file__).parents[2] / "saved"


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
    assert len(analysis.partition.edits) == 3
    assigned = open_model(path).assign(analysis.offers)[analysis.corpus.included]
    assert assigned.cluster.tolist() == analysis.clusters[analysis.corpus.included].tolist()
    assert (assigned.predicted_label.astype("str") == assigned[analysis.offers.columns.label]).mean() > 0.9


def test_a_pickle_is_never_loaded(saved):
    pickled = io.BytesIO()
    np.save(pickled, np.array([{}], dtype=object))
    with pytest.raises(OffermapError, match="damaged") as refusal:
        open_analysis(rewritten(saved, lambda name, data: pickled.getvalue() if name.endswith(".npy") else data))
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
    with pytest.raises(OffermapError, match="unpacks to"):
        open_analysis(Upload("a.offermap", saved))
