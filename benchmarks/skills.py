"""Time the finding of skills beside spaCy's PhraseMatcher with the same spellings, from text to matches.

python benchmarks/skills.py offers.csv
"""

import time
from argparse import ArgumentParser
from pathlib import Path

import spacy
from spacy.matcher import PhraseMatcher

from offermap.core.jobs.skill_list import DOUBTFUL, built_in_skills
from offermap.core.jobs.skills import JOB_ROLES, SkillFinder
from offermap.core.offers import Offers, read_offers


def ours(offers: Offers, language: str) -> int:
    """The number of pairs of an offer and a skill."""
    return len(SkillFinder(language=language).find(offers))


def phrase_matcher(offers: Offers, language: str) -> int:
    """The same, with spaCy's tokeniser and no other step of its pipeline."""
    nlp = spacy.blank(language)
    matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
    for skill in built_in_skills():
        matcher.add(skill.name(), [nlp.make_doc(spelling.removesuffix(DOUBTFUL)) for spelling in skill.spellings])
    documents = map(nlp.make_doc, offers.part(*JOB_ROLES).to_pylist())
    return sum(len({skill for skill, _, _ in matcher(document)}) for document in documents)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--language", default="en", help="for spaCy's tokeniser (default: en)")
    arguments = parser.parse_args()
    offers, seconds = read_offers(arguments.file), {}
    for find in (ours, phrase_matcher):
        wall, processor = time.perf_counter(), time.process_time()
        pairs = find(offers, arguments.language)
        seconds[find] = wall, processor = time.perf_counter() - wall, time.process_time() - processor
        print(f"{find.__name__:15} {wall:7.2f} s, {processor:7.2f} s of processor, {pairs:,} skills found")
    ratios = [theirs / own for theirs, own in zip(seconds[phrase_matcher], seconds[ours], strict=True)]
    print(f"{ratios[0]:.1f} times as fast, and {ratios[1]:.1f} times in processor time")


if __name__ == "__main__":
    main()
