import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

SAMPLES = Path(__file__).parents[2] / "sample_data"
COLUMNS = ["title", "description", "label", "company", "date", "location", "company_description", "profile"]
COLUMNS += ["salary", "positions", "job_id"]


def generate(*options, folder=SAMPLES):
    command = [sys.executable, folder / "generator" / "generate.py", *map(str, options)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def read(path):
    return pd.read_csv(path, keep_default_na=False)


def accuracies(texts, labels, ngrams=1):
    model = make_pipeline(TfidfVectorizer(ngram_range=(1, ngrams)), LinearSVC(random_state=0))
    scores = cross_validate(model, texts, labels, cv=3, return_train_score=True)
    return scores["train_score"].mean(), scores["test_score"].mean()


@pytest.fixture(scope="module", params=["en", "fr"])
def offers(request):
    return read(SAMPLES / f"offers_{request.param}.csv")


def test_the_committed_files_are_what_the_generator_writes(tmp_path):
    shutil.copytree(SAMPLES / "generator", tmp_path / "generator")
    assert generate(folder=tmp_path).returncode == 0
    for name in ("offers_en.csv", "offers_fr.csv", "feedback_en.csv"):
        assert read(tmp_path / name).equals(read(SAMPLES / name)), f"{name} is out of date"


def test_a_larger_file_has_more_employers_and_more_words(tmp_path):
    for count in (1000, 3000):
        generate("--count", count, "--language", "fr", "--seed", 7, "--out", tmp_path / f"{count}.csv")
    small, large = read(tmp_path / "1000.csv"), read(tmp_path / "3000.csv")
    assert (len(small), len(large)) == (1000, 3000)
    assert large.company.nunique() > 2 * small.company.nunique()
    small_words, large_words = (set(re.findall(r"\w+", " ".join(table.description))) for table in (small, large))
    assert len(large_words) > 1.2 * len(small_words)


def test_options_without_a_destination_are_refused(tmp_path):
    shutil.copytree(SAMPLES / "generator", tmp_path / "generator")
    refusal = generate("--count", 10, folder=tmp_path)
    assert refusal.returncode == 2
    assert "need --out" in refusal.stderr
    assert not list(tmp_path.glob("*.csv"))


def test_offers_fall_in_eight_uneven_categories_and_a_few_in_none(offers):
    assert list(offers.columns) == COLUMNS
    assert len(offers) == 900
    sizes = offers.label.value_counts()
    assert 0 < sizes.pop("") < 25
    assert len(sizes) == 8
    assert sizes.max() > 2 * sizes.min()


def test_no_template_is_left_unfilled_and_addresses_are_examples(offers):
    text = " ".join(offers.astype(str).to_numpy().ravel())
    assert not re.search(r"[\[\]{}|]|%s", text)
    assert set(re.findall(r"(?:@|://)(\w+\.\w+)", text)) == {"example.com"}


def test_a_few_offers_hold_html_or_the_other_language(offers):
    assert 0 < offers.description.str.contains("<li>").mean() < 0.1
    in_english = offers.description.str.contains(r"\b(?:the|and|our|to)\b")
    assert in_english.value_counts().min() < 20
    assert in_english.nunique() == 2


def test_some_offers_are_reposted_and_a_few_under_another_label(offers):
    postings = offers.groupby([offers.company, offers.profile, offers.description.str[:250]]).label
    assert 0.04 < 1 - postings.ngroups / len(offers) < 0.08
    assert (postings.nunique() > 1).sum() >= 3


def test_boilerplate_recurs_under_many_titles_but_tasks_seldom_do(offers):
    def share_recurring(pattern):
        sentences = offers.assign(text=offers.description.str.findall(pattern)).explode("text").dropna()
        return (sentences.groupby("text").title.transform("nunique") >= 4).mean()

    assert share_recurring(r"\w+@example\.com") > 0.7
    assert share_recurring(r"(?m)^[-•*] (.+?)\.?$") < 0.05


def test_labels_can_be_learnt_but_not_perfectly(offers):
    labelled = offers[offers.label != ""]
    _, held_out = accuracies(labelled.title + " " + labelled.description, labelled.label)
    assert 0.78 < held_out < 0.92


def test_feedback_needs_pairs_of_words_and_shows_overfitting():
    feedback = read(SAMPLES / "feedback_en.csv")
    assert feedback.shape == (400, 2)
    assert set(feedback.opinion) == {"positive", "negative"}
    _, single_words = accuracies(feedback.feedback, feedback.opinion)
    training, pairs = accuracies(feedback.feedback, feedback.opinion, ngrams=2)
    assert single_words + 0.05 < pairs < training - 0.05
