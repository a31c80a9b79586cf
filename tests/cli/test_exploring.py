import io
from pathlib import Path

import pandas as pd
import pytest

CLEAN = Path(__file__).parents[1] / "files" / "clean.csv"


@pytest.fixture
def word(small_table):
    return small_table.title[0].split()[0]


def test_search_writes_the_best_offers_in_order_with_all_their_columns(run_offermap, small_table, word, tmp_path):
    _, summary, _ = run_offermap("search", CLEAN, word, "--top", 5, "--json", "--out", tmp_path / "found.csv")
    found, rows = pd.read_csv(tmp_path / "found.csv", dtype=str), [result["row"] for result in summary["results"]]
    assert found[small_table.columns].equals(small_table.iloc[rows].reset_index(drop=True))
    assert len(found) == 5
    assert found.score.astype(float).is_monotonic_decreasing


def test_search_reads_a_pasted_text_and_keeps_to_a_label(run_offermap, small_table, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(small_table.description[0].encode())))
    _, summary, _ = run_offermap("search", CLEAN, "-", "--with-label", small_table.label[0], "--json")
    assert {result["label"] for result in summary["results"]} == {small_table.label[0]}


def test_words_writes_both_relations(run_offermap, word, tmp_path):
    _, summary, _ = run_offermap("words", CLEAN, word, "--pairs", "--json", "--out", tmp_path / "words.csv")
    written = pd.read_csv(tmp_path / "words.csv")
    assert list(written.columns[:3]) == ["relation", "word", "score"]
    assert written.word.tolist() == [row["word"] for row in summary["paradigmatic"] + summary["syntagmatic"]]
    assert all(summary[key] for key in ("paradigmatic", "syntagmatic", "clusters", "labels", "contexts", "pairs"))


def test_topics_writes_every_row_with_shares_that_sum_to_one(run_offermap, small_table, tmp_path):
    _, summary, _ = run_offermap("topics", CLEAN, "--topics", 3, "--json", "--out", tmp_path / "topics.csv")
    written = pd.read_csv(tmp_path / "topics.csv")
    assert list(written.columns) == [*small_table.columns, "topic_1", "topic_2", "topic_3", "themes"]
    assert written.filter(like="topic_").sum(axis=1).tolist() == pytest.approx([1] * len(small_table))
    assert summary["likelihood"] == sorted(summary["likelihood"])


@pytest.mark.parametrize(
    ("command", "expected"), [("search", "  1  "), ("words", "Goes with it"), ("topics", "converged")]
)
def test_each_command_speaks_to_a_person_even_without_labels_or_titles(run_offermap, command, expected, small_table):
    typed = [max(small_table.description[0].split(), key=len)] * (command != "topics")
    code, out, _ = run_offermap(command, CLEAN, *typed, "--label", "", "--title", "")
    assert code == 0
    assert expected in out


@pytest.mark.parametrize("command", ["search", "words"])
def test_a_misspelt_word_exits_with_a_suggestion_and_writes_nothing(run_offermap, command, word, tmp_path):
    code, _, errors = run_offermap(command, CLEAN, f"{word}qq", "--out", tmp_path / "out.csv")
    assert (code, list(tmp_path.iterdir())) == (2, [])
    assert f"Did you mean “{word.lower()}”" in errors
