"""The skills that a user adds to the catalogue, for one analysis."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..analysis import Analysis
from ..errors import OffermapError
from ..jobs.skill_list import KINDS, Skill, named_skills, read_skills
from ..offers import Upload


def add_skill_lists(analysis: Analysis, sources: Sequence[Upload | str | Path]) -> Analysis:
    """Also look for the skills of these tables, or of ESCO's download."""
    return _with_skills(analysis, [skill for source in sources for skill in read_skills(source)])


def add_skills(analysis: Analysis, names: Sequence[str], kinds: Sequence[str]) -> Analysis:
    """Also look for these skills, each of its kind."""
    if unknown := set(kinds) - set(KINDS):
        raise OffermapError(f"“{unknown.pop()}” is no kind of skill. Choose among: {', '.join(KINDS)}.")
    pairs = zip(names, kinds, strict=True)
    return _with_skills(analysis, [skill for name, kind in pairs for skill in named_skills([name], kind)])


def remove_own_skills(analysis: Analysis) -> Analysis:
    """Look for the catalogue's skills alone."""
    return replace(analysis, own_skills=()) if analysis.own_skills else analysis


def _with_skills(analysis: Analysis, added: list[Skill]) -> Analysis:
    own = tuple(dict.fromkeys([*analysis.own_skills, *added]))
    return analysis if own == analysis.own_skills else replace(analysis, own_skills=own)
