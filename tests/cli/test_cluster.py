import io
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from offermap.cli.main import build_parser, main
from offermap.cli.options import settings_from
from offermap.core.offers import read
from offermap.core.settings import Filter, Settings

FILES = Path(__file__).parents[1] / "files"
CLEAN = FILES / "clean.csv"


@pytest.mark.parametrize("path", sorted(FILES.glob("[!.]*")), ids=lambda path: path.name)
def test_every_shape_of_file_gives_the_clean_files_clusters_and_scores(run_offermap, tmp_path, path):
    _, expected, _ = run_offermap("cluster", CLEAN, "--json", "--out", tmp_path / "expected.csv")
    _, found, _ = run_offermap("cluster", path, "--json", "--out", tmp_path / "found.csv")
    assert (found["scores"], found["names"]) == (expected["scores"], expected["names"])
    assert pd.read_csv(tmp_path / "found.csv").cluster.equals(pd.read_csv(tmp_path / "expected.csv").cluster)


def test_json_holds_the_documented_keys(run_offermap):
    _, summary, _ = run_offermap("cluster", CLEAN, "--json")
    assert [summary[key] for key in ("offers", "placed", "clusters", "language")] == [48, 48, 4, "fr"]
    assert {"title": "title", "description": "description", "label": "label"}.items() <= summary["columns"].items()
    assert {"rand", "adjusted_rand", "kappa", "f"} <= summary["scores"].keys()


def test_every_setting_has_an_option():
    words = """cluster x --method lsa-tf --dimensions 9 --local-weight binary --global-weight idf --clusters 3
    --dissimilarity euclidean --clusterer mixture --language de --parts title,profile --exclude a,b --min-offers 2
    --fit-offers 50 --filter town=Lyon --filter town=Metz --as-in-paper"""
    settings = settings_from(build_parser().parse_args(words.split()))
    assert all(value != Settings().flat()[name] for name, value in settings.flat().items())
    assert settings.text.filters == (Filter("town", ("Lyon", "Metz")),)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["missing.csv"], "missing.csv"),
        ([CLEAN, "--label", "nope"], "no column “nope”"),
        ([CLEAN, "--out", CLEAN], "input file"),
        ([CLEAN, "--save", CLEAN], "input file"),
        ([CLEAN, "--save", "clusters.csv"], "Use --out"),
        ([CLEAN, "--out", "a.csv", "--save", "a.csv"], "same file"),
        ([CLEAN, "--out", "no/folder/out.csv"], "does not exist"),
        ([CLEAN, "--clusters", 100], "largest usable number"),
        ([CLEAN, "--filter", "label=nope"], "No offer passes"),
    ],
)
def test_bad_input_exits_with_2_and_its_cause(run_offermap, words, cause):
    code, out, err = run_offermap("cluster", *words)
    assert (code, out) == (2, "")
    assert cause in err


def test_a_mistyped_command_lists_the_real_ones(run_offermap, capsys):
    with pytest.raises(SystemExit, match="2"):
        run_offermap("clustr", CLEAN)
    assert "invalid choice: 'clustr'" in capsys.readouterr().err


def test_an_interrupted_run_leaves_the_earlier_output_whole(run_offermap, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    (tmp_path / "out.csv").write_text("earlier")
    monkeypatch.setattr("pyarrow.csv.write_csv", interrupt)
    assert run_offermap("cluster", CLEAN, "--out", tmp_path / "out.csv")[0] == 130
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_assign_streams_a_file_through_a_saved_analysis(run_offermap, small_table, tmp_path, monkeypatch, suffix):
    saved, new, out = tmp_path / "a.offermap", tmp_path / f"new{suffix}", tmp_path / "out.parquet"
    run_offermap("cluster", CLEAN, "--save", saved, "--out", tmp_path / "fitted.csv")
    many = pd.concat([small_table] * 500)
    many.to_csv(new, index=False) if suffix == ".csv" else many.to_parquet(new, index=False)
    monkeypatch.setattr(read, "BATCH_BYTES", 1)
    assert len(list(read.read_batches(new))) > 1
    _, summary, _ = run_offermap("assign", saved, new, "--out", out, "--json")
    assert summary["placed"] == len(many)
    assert pd.read_parquet(out).cluster.tolist() == pd.read_csv(tmp_path / "fitted.csv").cluster.tolist() * 500


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [(["--help"], {"numpy", "pandas", "pyarrow", "scipy"}), (["cluster", str(CLEAN)], {"sklearn", "spacy", "altair"})],
)
def test_commands_import_no_heavy_library_that_they_do_not_need(words, unwanted):
    script = "from offermap.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-X", "importtime", "-c", script, *words], capture_output=True, text=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "argparse" in imported
    assert not imported & unwanted


@pytest.fixture
def saved(run_offermap, tmp_path):
    run_offermap("cluster", CLEAN, "--save", tmp_path / "kept.offermap")
    return tmp_path / "kept.offermap"


def test_assign_says_when_the_new_offers_lack_a_part(run_offermap, saved, small_table, tmp_path):
    small_table.drop(columns="description").to_csv(tmp_path / "titles.csv", index=False)
    _, summary, errors = run_offermap("assign", saved, tmp_path / "titles.csv", "--json")
    assert "no description" in errors and summary["notices"] == errors.splitlines()
    assert run_offermap("assign", saved, CLEAN, "--json")[1]["notices"] == []


@pytest.mark.parametrize("command", ["cluster", "compare"])
def test_a_saved_analysis_is_named_when_offers_are_expected(run_offermap, saved, command):
    code, _, errors = run_offermap(command, saved)
    assert code == 2 and "It is a saved analysis" in errors


@pytest.mark.parametrize("words", [["search", "stock"], ["words", "stock"], ["topics"]])
def test_a_saved_analysis_is_explored_like_its_offers(run_offermap, saved, words):
    command, *rest = words
    assert run_offermap(command, saved, *rest) == run_offermap(command, CLEAN, *rest)


def test_a_saved_analysis_is_classified_like_its_offers(run_offermap, saved):
    scores = [run_offermap("classify", source, "--json")[1]["scores"] for source in (saved, CLEAN)]
    assert scores[0] == scores[1]


def test_a_person_is_told_which_columns_were_read(run_offermap):
    lines = run_offermap("cluster", CLEAN, "--title", "")[1].splitlines()
    assert lines[0] == "Columns: description “description”, label “label” (encoding: utf-8)"
    assert lines[1] == "48 of 48 offers in 4 clusters"


def test_an_output_that_cannot_encode_a_name_still_gets_the_results(monkeypatch):
    output = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", output)
    assert main(["cluster", str(CLEAN)]) == 0
    assert b"Comptabilit?" in output.buffer.getvalue()
