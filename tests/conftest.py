import json
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import settings

import offermap
from offermap.cli.main import main

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session", autouse=True)
def _projects_in_a_temporary_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OFFERMAP_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def english_offers():
    return offermap.read_offers(ROOT / "sample_data/offers_en.csv")


@pytest.fixture(scope="session")
def english_analysis(english_offers):
    return offermap.analyse(english_offers)


@pytest.fixture
def small_table():
    """48 French offers under four labels, written from a template."""
    return pd.read_csv(ROOT / "tests/files/clean.csv", dtype=str)


@pytest.fixture
def run_offermap(capsys):
    """Run the command in this process; gives its exit code, its output (parsed after --json) and its errors."""

    def run(*words):
        code = main([str(word) for word in words])
        out, err = capsys.readouterr()
        return code, json.loads(out) if "--json" in words and code == 0 else out, err

    return run
