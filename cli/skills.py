"""Find the tools, knowledge, certifications, languages and qualities that each offer asks for."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from offermap.cli import options, streaming, terminal
from offermap.core.errors import OffermapError

if TYPE_CHECKING:
    import pandas as pd

    from offermap.core.jobs.skill_list import Skill
    from offermap.core.offers import Offers
    from offermap.core.text.tokenised import TokenisedText


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser, "a .csv, .xlsx or .parquet file, with one row for each offer and skill")
    parser.add_argument(
        "--skills",
        type=Path,
        action="append",
        default=[],
        metavar="LIST",
        help="add your own table, or ESCO's download",
    )
    parser.add_argument("--names-in", choices=("en", "fr", "es", "de"), help="default: the offers' language")
    parser.add_argument("--top", type=int, default=20, metavar="N", help="how many skills to print (default: 20)")


def run(arguments: Namespace) -> None:
    from offermap.core.jobs.skill_list import read_skills

    options.check_outputs(arguments)
    if arguments.top < 1:
        raise OffermapError("--top must be 1 or more.")
    own = [skill for path in arguments.skills for skill in read_skills(path)]
    totals: Counter[str] = Counter(offers=0, with_skills=0)
    counts: Counter[tuple[str, str]] = Counter()

    def counted() -> Iterator[pd.DataFrame]:
        for table in _tables(arguments, own, totals):
            totals.update(with_skills=table["row"].nunique())
            counts.update(table.groupby(["skill", "kind"]).size().to_dict())
            yield table

    streaming.write_all(counted(), arguments)
    commonest = terminal.commonest(counts, arguments.top)
    top = [{"skill": skill, "kind": kind, "offers": count} for (skill, kind), count in commonest]
    headline = (
        f"{totals['with_skills']:,} of {totals['offers']:,} offers ask for {len(counts):,} different skills. "
        "The counts are of rows, reposts included."
    )
    lines = [f"{count:9,}  {count / totals['offers']:4.0%}  {skill} ({kind})" for (skill, kind), count in commonest]
    terminal.show(arguments, {**totals, "skills": len(counts), "top": top}, [headline, *lines])


def _tables(arguments: Namespace, own: list[Skill], totals: Counter[str]) -> Iterator[pd.DataFrame]:
    """The skills of a saved analysis's offers, or of a file's, a batch at a time."""
    from offermap.core.jobs.skills import SkillFinder
    from offermap.core.project.recognition import is_saved_analysis
    from offermap.core.text.tokenised import TokenisedText

    def files_batches() -> Iterator[tuple[Offers, TokenisedText]]:
        for offers in streaming.offer_batches(arguments):
            totals.update(offers=len(offers))
            yield offers, TokenisedText(offers)

    if is_saved_analysis(arguments.file):
        analysis = options.analysis_from(arguments)
        totals.update(offers=len(analysis.offers))
        finder = SkillFinder([*analysis.own_skills, *own], arguments.names_in or analysis.corpus.vocabulary.language)
        return finder.find_in_batches([(analysis.offers, analysis.corpus.text)])
    batches = files_batches()
    first = next(batches)
    finder = SkillFinder(own, arguments.names_in or first[1].languages.categories[0])
    return finder.find_in_batches(chain(iter([first]), batches))  # iter, so that the first batch can be freed
