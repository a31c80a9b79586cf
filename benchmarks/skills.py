"""Print the seconds from text to skills: python skills.py FILE LANGUAGE offermap|spacy

spaCy's PhraseMatcher is given the same spellings.
"""

import sys
import time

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


def main(file: str, language: str, by: str) -> None:
    offers, find = read_offers(file), {"offermap": ours, "spacy": phrase_matcher}[by]
    start = time.perf_counter()
    find(offers, language)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
