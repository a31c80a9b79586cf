"""Find skills in tokenised text, and tell from their neighbours whether the doubtful ones are meant."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ..text.scanner import BREAK, PAUSE, forms_of
from ..text.stream import BREAK_ID
from .catalogue import DATA, csv_rows
from .skill_list import DOUBTFUL, KINDS, Skill
from .skill_phrases import FILLERS, NO_PHRASE, PhraseTrie, Spans, joined, plain_word

NO_SKILL = -1
JOINERS = frozenset({PAUSE, "and", "or", "et", "ou", "y", "e", "o", "u", "und", "oder", "sowie", "etc"})
# What may stand between "knowledge" and its object.
LINKS = frozenset({"in", "of", "with", "on", "using", "en", "dans", "sur", "con", "im", "mit", "von", "der", "bereich"})
NOUN_ENDINGS = ("s", "es", "kenntnisse", "kenntnissen")  # of plurals and German compounds
ADJECTIVE_ENDINGS = (*NOUN_ENDINGS, "e", "en", "er")
ENDINGS = {"tool": (), "quality": ADJECTIVE_ENDINGS, "language": ADJECTIVE_ENDINGS}  # for the other kinds, a noun's
MIN_INFLECTED_LETTERS = 5  # a shorter word with an ending is too often another word
MAX_ACRONYM_LETTERS = 4  # in lower case, it may be a word of some language: "rest", "sem"
MAX_INITIALS = 2  # in lower case, so few letters are never the skill: "j'ai", "r"
MAX_GAP = 4  # tokens between two items of a list, or between a cue and what it asks for
MAX_CHAIN = 4  # doubtful items in a row that one sure item vouches for


class Role(IntEnum):
    """What a phrase says of the text. Each level of skill needs more from its neighbours than the one before."""

    SURE = 0
    DOUBTFUL = 1  # needs a cue, or a place in a list of skills
    WEAK = 2  # needs the list: "word" in lower case
    UNLESS = 3  # hides the skill inside it
    ASKS = 4  # "knowledge", "degree": a skill comes next
    REQUIRES = 5  # "must", "you": the sentence is about the job
    ASIDE = 6  # "we offer", "founded in": it is about the employer


class Gap(IntEnum):
    """What a token can be between two phrases."""

    WORD = 0
    JOINER = 1
    LINK = 2
    BREAK = 3


@dataclass(frozen=True, eq=False)
class FormTable:
    """What the matcher makes of each distinct form of some text."""

    symbols: np.ndarray  # in the trie
    phrases: np.ndarray  # the phrase that the form is by itself, or NO_PHRASE
    gaps: np.ndarray


@dataclass(frozen=True, eq=False)
class Matches:
    """The skills in a stream of tokens, in order."""

    starts: np.ndarray
    ends: np.ndarray
    skills: np.ndarray
    sentences: np.ndarray  # numbered through the stream
    asked: np.ndarray  # whether the sentence has a word that asks something of the candidate
    cue_ends: np.ndarray  # the position after each word such as "knowledge", whether or not a skill follows


class SkillMatcher:
    """A list of skills, compiled. Where two have the same spelling, the later one has it."""

    def __init__(self, skills: Sequence[Skill]) -> None:
        entries = [(phrase, Role.UNLESS, NO_SKILL) for skill in skills for phrase in skill.unless]
        for row in csv_rows(DATA / "skill_cues.csv"):
            entries += [(phrase, Role[row["role"].upper()], NO_SKILL) for phrase in row["phrases"].split("|")]
        for number, skill in enumerate(skills):
            for spelling in skill.spellings:
                role = Role.DOUBTFUL if spelling.endswith(DOUBTFUL) else Role.SURE
                entries.append((spelling.removesuffix(DOUBTFUL), role, number))

        self._meanings: list[tuple[Role, int]] = []
        self._words: dict[str, int] = {}  # by plain word
        self._inflected: dict[str, int] = {}
        self._lower_case: dict[str, int] = {}  # the names that mean less, or nothing, without their capitals
        longer = {}
        for phrase, role, number in entries:
            forms = _tokens(phrase)
            if len(forms) == 1:
                self._add_word(forms[0], role, number, "" if number == NO_SKILL else skills[number].kind)
            elif forms:
                longer[self._new_phrase(role, number)] = forms
        self._trie = PhraseTrie(longer)
        self._roles, self._skills = np.array(self._meanings).T
        self._kinds = np.array([KINDS.index(skill.kind) for skill in skills])

    def read_forms(self, forms: Sequence[str]) -> FormTable:
        """Look up each distinct form once."""
        phrases = np.array([self._phrase_of(form) for form in forms], np.int32)
        return FormTable(self._trie.symbols(forms), phrases, np.array([_gap(form) for form in forms], np.int8))

    def find(self, ids: np.ndarray, table: FormTable) -> Matches:
        """The skills in a stream of forms, except in sentences that are only about the employer."""
        alone = np.flatnonzero((table.phrases != NO_PHRASE).take(ids))
        words = Spans(alone, alone + 1, table.phrases[ids[alone]])
        every = joined([words, self._trie.find(table.symbols.take(ids))])
        spans = every.outermost()
        roles = self._roles[spans.phrases]

        # A cue counts even inside a skill, as in "communication skills".
        breaks = np.flatnonzero(ids == BREAK_ID)
        cues = every[self._roles[every.phrases] == Role.ASKS]
        is_asked, is_aside = np.zeros((2, len(breaks)), bool)
        is_asked[np.searchsorted(breaks, np.append(cues.starts, spans.starts[roles == Role.REQUIRES]))] = True
        is_aside[np.searchsorted(breaks, spans.starts[roles == Role.ASIDE])] = True

        found = spans[roles <= Role.WEAK]
        found = found[self._are_meant(found, spans[roles == Role.ASKS], table.gaps.take(ids))]
        sentences = np.searchsorted(breaks, found.starts)
        kept = is_asked[sentences] | ~is_aside[sentences]
        found, sentences = found[kept], sentences[kept]
        skills = self._skills[found.phrases]
        return Matches(found.starts, found.ends, skills, sentences, is_asked[sentences], np.sort(cues.ends))

    def _are_meant(self, found: Spans, cues: Spans, gaps: np.ndarray) -> np.ndarray:
        """A doubtful spelling is meant beside a cue ("degree in law"), or in a list of its kind ("Java, Go")."""
        roles, kinds = self._roles[found.phrases], self._kinds[self._skills[found.phrases]]
        # An item is whole if no noun follows: "sales" is no skill in "marketing and sales teams".
        is_whole = np.isin(gaps[found.ends], (Gap.JOINER, Gap.BREAK))
        is_name = ~np.isin(kinds, (KINDS.index("knowledge"), KINDS.index("quality")))

        last_cue = np.append(-MAX_GAP - 1, cues.ends)[np.searchsorted(cues.ends, found.starts, side="right")]
        follows_cue = _only_between(gaps, last_cue, found.starts, (Gap.LINK, Gap.JOINER))
        precedes_cue = np.isin(found.ends, cues.starts)
        is_cued = precedes_cue | (follows_cue & (is_whole | is_name) & (kinds != KINDS.index("quality")))
        meant = (roles == Role.SURE) | ((roles == Role.DOUBTFUL) & is_cued)

        before, after = found.ends[:-1], found.starts[1:]
        same_kind = (kinds[:-1] == kinds[1:]) & (before < after)
        in_line = same_kind & _only_between(gaps, before, after, (Gap.JOINER,))
        in_column = same_kind & _only_between(gaps, before, after, (Gap.JOINER, Gap.BREAK))
        is_alone = (gaps[found.starts - 1] == Gap.BREAK) & (gaps[found.ends] == Gap.BREAK)
        can_end_list = is_whole | (is_name & (roles == Role.DOUBTFUL))
        for _ in range(MAX_CHAIN):
            meant[1:] |= meant[:-1] & ((in_line & can_end_list[1:]) | (in_column & is_alone[1:]))
            meant[:-1] |= meant[1:] & (in_line | (in_column & is_alone[:-1]))
        return meant

    def _new_phrase(self, role: Role, skill: int) -> int:
        self._meanings.append((role, skill))
        return len(self._meanings) - 1

    def _add_word(self, form: str, role: Role, skill: int, kind: str) -> None:
        """Add a phrase of one word. `kind` is "" for a word that is no skill."""
        word, phrase, is_name = plain_word(form), self._new_phrase(role, skill), kind in ("tool", "certification")
        if form.islower() and is_name and word in self._words:  # "react?" after "React"
            self._lower_case[word] = phrase
            return
        self._words[word] = phrase
        self._lower_case.pop(word, None)
        if len(word) >= MIN_INFLECTED_LETTERS:
            self._inflected |= {word + ending: phrase for ending in ENDINGS.get(kind, NOUN_ENDINGS)}
        is_acronym = form.isupper() and form.isalpha() and len(form) <= MAX_ACRONYM_LETTERS
        if is_acronym and (len(form) <= MAX_INITIALS or not kind):
            self._lower_case[word] = NO_PHRASE
        elif is_acronym or (is_name and role == Role.DOUBTFUL):
            self._lower_case[word] = self._new_phrase(Role(role + 1), skill)

    def _phrase_of(self, form: str) -> int:
        word = plain_word(form)
        if word in self._lower_case and form.islower():
            return self._lower_case[word]
        return self._words.get(word, self._inflected.get(word, NO_PHRASE))


def _only_between(gaps: np.ndarray, starts: np.ndarray, ends: np.ndarray, allowed: Sequence[Gap]) -> np.ndarray:
    """Whether each run of tokens is short, and holds nothing but the allowed ones."""
    is_allowed = np.isin(np.arange(len(Gap)), allowed)
    fits = ends - starts <= MAX_GAP
    for step in range(MAX_GAP):
        open_runs = np.flatnonzero(fits & (starts + step < ends))
        fits[open_runs] = is_allowed[gaps[starts[open_runs] + step]]
    return fits


def _gap(form: str) -> Gap:
    word = plain_word(form)
    if form == BREAK:
        return Gap.BREAK
    if word in JOINERS:
        return Gap.JOINER
    return Gap.LINK if word in LINKS or word in FILLERS else Gap.WORD


def _tokens(phrase: str) -> list[str]:
    """A phrase's forms, without the marks at its ends."""
    forms = [form for form in forms_of(phrase) if form != BREAK]
    while forms and forms[-1] == PAUSE:
        forms.pop()
    return forms
