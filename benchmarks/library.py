"""Time each stage and feature in one process, to find where a slow command goes: python library.py FILE.csv [WORD]"""

import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import pandas as pd
from timing import Stopwatch

import offermap
from offermap import Analysis
from offermap.core.describe.description import characteristic_terms, summary
from offermap.core.describe.neighbourhood import neighbourhood
from offermap.core.describe.stability import stabilities
from offermap.core.offers import TABLE_SUFFIXES
from offermap.core.settings import PAPER_METHODS
from offermap.dashboard.report.files import report_bytes

STAGES = {"Reading the words": "text", "Finding the dimensions": "space", "Forming the clusters": "clusters"}


def time_stages(path: Path, timed: Stopwatch) -> Analysis:
    """The default analysis, stage by stage."""
    with timed("read"):
        offers = offermap.read_offers(path)
    with ExitStack() as running:

        def next_stage(step: str, done: float) -> None:
            if step in STAGES:
                running.close()
                running.enter_context(timed(STAGES[step]))

        return offermap.analyse(offers, progress=next_stage)


def time_features(analysis: Analysis, word: str, folder: Path, timed: Stopwatch) -> None:
    offers = analysis.offers
    for method in PAPER_METHODS:
        with timed(f"change to {method}"):
            offermap.analyse(offers, method=method, previous=analysis)
    with timed("compare"):
        offermap.compare(analysis)
    with timed("neighbourhood map"):
        neighbourhood(analysis)
    with timed("describe a cluster"):
        characteristic_terms(analysis), summary(analysis, 1), stabilities(analysis)
    for feature in (analysis.occupations, analysis.skills, analysis.pay, analysis.trends):
        with timed(feature.__name__), suppress(offermap.OffermapError):  # the file may have no pay
            feature()
    with timed("classify"):
        offermap.classify(offers)
    with timed("search index"):
        index = offermap.build_index(analysis)
    with timed("search query"):
        offermap.search(index, word)
    with timed("words index"):
        thesaurus = offermap.build_thesaurus(index)
    with timed("words query"):
        offermap.relations(thesaurus, word)
    del index, thesaurus
    with timed("topics"):
        offermap.find_topics(analysis)
    with timed("save"):
        offermap.save_analysis(analysis, folder / "saved.offermap")
    with timed("open"):
        offermap.open_analysis(folder / "saved.offermap")
    with timed("assign"):
        offermap.open_model(folder / "saved.offermap").assign(offers)
    with timed("report"):
        report_bytes(analysis, ".html")


def time_formats(analysis: Analysis, folder: Path, timed: Stopwatch) -> None:
    for suffix in TABLE_SUFFIXES:
        with timed(f"write {suffix}"):
            offermap.write_table(analysis.table(), folder / f"offers{suffix}")
    table: pd.DataFrame = analysis.offers.table
    table.to_json(folder / "offers.json", orient="records")
    table.to_json(folder / "offers.jsonl", orient="records", lines=True)
    table.replace(r"[\x00-\x08\x0b-\x1f]", " ", regex=True).to_xml(folder / "offers.xml", index=False)
    for suffix in (".parquet", ".xlsx", ".json", ".jsonl", ".xml"):
        with timed(f"read {suffix}"):
            offermap.read_offers(folder / f"offers{suffix}")


def main(path: str, word: str = "budget") -> None:
    timed = Stopwatch()
    analysis = time_stages(Path(path), timed)
    with tempfile.TemporaryDirectory() as folder:
        time_features(analysis, word, Path(folder), timed)
        time_formats(analysis, Path(folder), timed)
    print(pd.DataFrame(timed.records, index=["seconds", "GiB"]).T.round(2).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
