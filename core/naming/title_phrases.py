"""The phrases of a job title that could name a trade."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ..text.lexicon import lexicon
from ..text.scanner import scan

MAX_WORDS = 4  # in a phrase; a longer one would not fit in a name
TITLE_LENGTH = 200  # characters that are read, since some files put a whole advert in the title
SHORT_WORD, LONGEST_ACRONYM = 3, 6  # letters; between the two, only a dictionary tells a word from an acronym
KEPT_CAPITALS = 4  # letters; a longer word in capitals is shouted, unlike "HVAC"
NOUN_LAST = {"en", "de", "nl", "da", "nb", "sv", "fi", "hu", "tr"}  # "civil engineer", but "ingénieur civil"
# None of these says anything of the trade. A phrase may hold a rank, but has no grade or unit at either end.
GRADES = (
    "senior sr junior jr ii iii iv level lead principal deputy intern internship trainee entry executive "
    "confirmé expérimenté adjoint stage stagiaire alternance alternant apprenti cdi cdd poste"
)
RANKS = (
    "manager director head chief officer specialist associate assistant analyst coordinator supervisor "
    "responsable chargé chef directeur agent gestionnaire service"
)
UNITS = "bureau department division section team unit cellule département direction équipe pôle unité"
Key = tuple[str, ...]  # a phrase's stems


class Phrase(NamedTuple):
    """A run of words, as one title has it."""

    spelling: str
    in_head: bool  # rather than in what follows a comma or a dash, such as a department or a town
    has_noun: bool  # it holds the main noun of its group of words, unlike "civil" in "civil engineer"
    is_plain: bool  # none of its words looks like an employer's acronym or a reference


class Word(NamedTuple):
    """A word of a title, with the space or hyphen before it."""

    stem: str | None  # None for a stop word
    gap: str
    spelling: str


class TitleReader:
    """Cuts the titles of one language into phrases, without the `excluded` words."""

    def __init__(self, language: str, excluded: Iterable[str]) -> None:
        words = lexicon(language)
        grades, ranks, units = (words.stems_in([listed]) for listed in (GRADES, RANKS, UNITS))
        self.banned = words.ignored_stems(excluded)
        self.vague, self._units, self._trimmed = grades | ranks | units, units, grades | units
        self._term, self._lemmas, self._noun_last = cache(words.term), words.lemmas, language in NOUN_LAST

    def is_plain(self, word: str) -> bool:
        """A short word that the dictionary lacks is often an employer's or a department's acronym."""
        if not self._lemmas:
            return len(word) > SHORT_WORD
        is_listed = word in self._lemmas or f"{word}s" in self._lemmas
        return len(word) > LONGEST_ACRONYM or (len(word) >= SHORT_WORD and is_listed)

    def phrases(self, title: str) -> dict[Key, Phrase]:
        """Runs of words that start and end on a term and cross no punctuation."""
        found: dict[Key, Phrase] = {}
        in_head = True
        for run in self._runs(title[:TITLE_LENGTH]):
            stems = [word.stem for word in run]
            plain = [not word.stem or self.is_plain(word.spelling.lower()) for word in run]
            # The added None stands both after the last word and, at index -1, before the first.
            edges = [stem is not None and stem not in self._trimmed for stem in (*stems, None)]
            for start in range(len(run)):
                in_head = in_head and not (start and stems[start] in self._units)
                for last in range(start, min(start + MAX_WORDS, len(run))) if edges[start] else ():
                    key = tuple(filter(None, stems[start : last + 1]))
                    if edges[last] and not self.vague.issuperset(key):
                        rest = "".join(word.gap + word.spelling for word in run[start + 1 : last + 1])
                        has_noun = not edges[last + 1 if self._noun_last else start - 1]
                        found.setdefault(
                            key, Phrase(run[start].spelling + rest, in_head, has_noun, all(plain[start : last + 1]))
                        )
            # References and acronyms may come before the head.
            in_head = in_head and not any(word.stem and self.is_plain(word.spelling) for word in run)
        return found

    def _runs(self, title: str) -> list[list[Word]]:
        runs: list[list[Word]] = [[]]
        done, shouted = 0, title.isupper()
        for word, start, end in scan(title):
            gap, stem, done = title[done:start], self._term(word), end
            is_number = word.isdigit() or sum(map(str.isdigit, word)) > 1  # "B2B" and "3D" are words
            usable = word and not is_number and stem not in self.banned
            if not usable or (gap.strip() not in ("", "'", "’") and gap != "-"):
                runs.append([])
            if usable:
                in_capitals = not shouted and title[start : start + len(word)].isupper()
                acronym = stem and in_capitals and len(word) <= KEPT_CAPITALS
                runs[-1].append(Word(stem, gap.strip() or " " * bool(gap), word.upper() if acronym else word))
        return runs
