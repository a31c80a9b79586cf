"""What a column's name says about its role."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import cache, lru_cache

from . import vocabulary
from .vocabulary import ROLE_NAMES

# The scores of names: one that needs the content's support, a usual one, one trusted over the content, and "label".
WEAK, USUAL, SURE, EXPLICIT = 1, 2, 3, 4
DUTIES_SCORE = 2.6  # just under a description
EXTRA_WORD_COST = 0.2  # so that "Title" comes before "Civil Service Title"
MAX_NAME_LENGTH = 40  # a longer cell is data, even if it holds a role's name
HAN = "\u3400-\u9fff"
_OPTIONAL = re.compile(r"\(.*\)\??|\[.*?\]\??|\\w[*+]|.\?|[_^$]")  # all but a pattern's plain letters
_NOTHING = "(?!)"
_CORE_ROLES = ("title", "description", "label", "profile", "company", "date")
_OURS = re.compile(r"(?:(?:sub)?cluster|predicted|suggested|confidence|doubt|unplaced|reason|file|sheet)\b")
_RESULTS = (
    {"family", "occupation", "code", "code_confidence"},
    {"pay_min", "pay_max", "pay_period", "pay_currency", "pay_yearly"},
    {"topic_1", "themes"},
    {"score", "holds_every_word", "passage"},
)


def without_accents(text: str) -> str:
    """The text with plain letters, digits and spaces in place of accented, full-width or no-break ones."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def any_word(words: str, text: str) -> re.Pattern[str]:
    """A pattern for any word of a vocabulary, or its plural, to use on `text`.

    Words that cannot be in that text are left out, as compiling them all would take longer than reading most files.
    """
    possible = [pattern for letters, pattern in _patterns(words) if letters in text]
    return re.compile("|".join(possible) or _NOTHING)


@cache
def _patterns(words: str) -> list[tuple[str, str]]:
    """The letters that each word must hold, and its pattern. Chinese words need no spaces around them."""
    patterns = []
    for word in without_accents(words).split():
        letters = max(re.split(_OPTIONAL, word), key=len)
        is_chinese = max(word) >= HAN[0] and not re.search("[a-z]", word)
        patterns.append((letters, word if is_chinese else rf"\b{word.replace('_', ' ?')}s?\b"))
    return patterns


def fold(text: str) -> str:
    """Lower-case words with no accents, digits or punctuation."""
    return " ".join(re.findall(r"[^\W\d_]+", without_accents(text).lower()))


@lru_cache(maxsize=4096)
def _words(name: str) -> str:
    """As `fold`, parting the words of "jobTitle" and "jobtitle"."""
    return re.sub(r"\b(job|company)(?=[a-z]{4})", r"\1 ", fold(re.sub(r"(?<=[a-zé])(?=[A-Z])", " ", name)))


@lru_cache(maxsize=65_536)
def has_word(name: str, words: str) -> bool:
    """Whether a column's name holds a word of a vocabulary."""
    return bool(any_word(words, _words(name)).search(_words(name)))


def _names_role(name: str, role: str) -> bool:
    return any(has_word(name, words) for words in ROLE_NAMES[role].values())


def _is_elsewhere(name: str) -> bool:
    is_other = has_word(name, vocabulary.ELSEWHERE) or has_word(name, vocabulary.ADDRESSES)
    return is_other or _names_role(name, "place") or _names_role(name, "pay")


def _is_ours(name: str) -> bool:
    return bool(_OURS.match(_words(name)) or re.fullmatch(r"topic_\d+(?:_input)?", name))


def exported_results(names: Collection[str]) -> set[str]:
    """Our results in an export that is opened again. Their names, such as "family", could be anyone's alone."""
    return {name for results in _RESULTS if results <= set(names) for name in results}


def is_about_something_else(name: str) -> bool:
    """Whether the name is that of a place, a contract, an identifier, one of our results and so on."""
    return _is_elsewhere(name) or has_word(name, vocabulary.CODES) or _is_ours(name)


def is_opinion(name: str) -> bool:
    """Whether the name is that of reviews or comments."""
    return has_word(name, vocabulary.OPINIONS)


def _is_ruled_out(name: str, role: str) -> bool:
    if _is_ours(name) or has_word(name, vocabulary.ADDRESSES) or (role != "company" and _names_role(name, "company")):
        return True
    if has_word(name, vocabulary.CODES) and role not in ("label", "id", "positions", "pay"):
        return True
    field = ".".join(name.split(".")[-2:])  # the path to a nested field says little about it
    return _is_elsewhere(field) and role not in ("place", "pay")


def _levels(role: str) -> list[tuple[float, str]]:
    duties = {DUTIES_SCORE: vocabulary.DUTIES} if role == "description" else {}
    return sorted((ROLE_NAMES[role] | duties).items(), reverse=True)


def _other_words(words: str, *known: str) -> list[str]:
    for patterns in (*known, vocabulary.FILLERS):
        words = any_word(patterns, words).sub(" ", words)
    return words.split()


@lru_cache(maxsize=16_384)
def name_score(name: str, role: str) -> float:
    """How well a name fits a role, from 0 to `EXPLICIT`. Each word beyond the known ones costs a little."""
    if role == "company_description":
        is_about_company = _names_role(name, "company") and has_word(name, vocabulary.ABOUT)
        return SURE if is_about_company or has_word(name, vocabulary.ABOUT_US) else 0
    for weight, words in _levels(role):
        if has_word(name, words) and not _is_ruled_out(name, role):
            extra = len(_other_words(_words(name), words))
            # "label" is also what APIs call the text of any coded field, as in "experience.label".
            if weight == EXPLICIT and extra:
                continue
            if has_word(field := name.rpartition(".")[2], words) and field != name:
                extra = min(extra, len(_other_words(_words(field), words)) + 1)
            is_code = has_word(name, vocabulary.CODES) and role in ("label", "pay")
            return max(weight - EXTRA_WORD_COST * extra - is_code, WEAK / 2)
    return 0


def roles_named(names: Sequence[str]) -> int:
    """How many roles these cells name, a role for each cell at most: what tells a header from other rows."""
    roles = set()
    for name in names:
        if len(name) < MAX_NAME_LENGTH:
            score, role = max((name_score(name, role), role) for role in _CORE_ROLES)
            if score >= USUAL and not _other_words(_words(name), *(words for _, words in _levels(role))):
                roles.add(role)
    return len(roles)


def named_texts(names: Sequence[str]) -> set[str]:
    """Which of a title and a description these columns are named as."""
    return {role for role in ("title", "description") if any(name_score(name, role) >= USUAL for name in names)}


def offer_likeness(names: Sequence[str], size: int) -> float:
    """Ranks the tables of one file: offers are much text under known names."""
    has = {role for role in _CORE_ROLES for name in names if name_score(name, role) >= USUAL}
    return size * (1 + len(has) + len(named_texts(names))) ** 2
