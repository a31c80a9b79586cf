"""How well a column fits each role, by its name and its content together. A score of 0 rules it out."""

import math

from . import vocabulary
from .content import MOSTLY, PROSE_WORDS, Content, predictability
from .labels import split_labels
from .names import EXPLICIT, SURE, USUAL, WEAK, has_word, is_about_something_else, is_opinion, name_score
from .vocabulary import EMPLOYERS, FAMILIES, JOBS, REQUIREMENTS, ROLE_NAMES, TERMS_OF_WORK

# Variety is the share of a column's cells that differ from one another.
VARIED = 0.5  # titles, texts and identifiers are above it
MAX_FAMILY_VARIETY = 0.4  # an unnamed column of job families repeats its values
MAX_LABEL_VARIETY = 0.75  # beyond it, nearly every offer has its own label
MIN_ROWS_FOR_VARIETY = 10  # in fewer rows, any column is varied
MAX_MARKS = 11  # a rating from 0 to 10
MIN_JOB_SHARE = 0.15  # of real titles, more than this hold one of the few job words that we list
MAX_EMPLOYER_SHARE = 0.3  # with more words such as "Ltd", a column names employers
MIN_FAMILY_EVIDENCE = 0.5  # titles foretell towns and contracts far less well than this
MIN_PROFILE_WORDS = 4  # fewer make a level or a code, such as "Bac +5"
MIN_ID_VARIETY = 0.2  # one job may come on several rows, but not on most
MAX_ID_WORDS = 3  # as in "REF 2026 104"
MOST_CELLS = 0.5  # the share of cells from which a pattern describes the column
MAX_TERMS_SHARE = 0.6  # with more cells such as "full time" or "closed", a "category" is a contract or a status
MIN_COMPANY_SCORE = 1.7  # a usual name with one other word at most: "Hiring agency", not "Agency head office"
TIE_BREAK = 0.1  # a weight too small to overturn any other evidence


def named_title(name: str, content: Content) -> float:
    """A title by its name. A weak name also needs job words in the cells."""
    score = name_score(name, "title")
    if not (score and content.count) or (score < SURE and not content.is_short_text):
        return 0
    if score <= WEAK and content.mentions(JOBS) < MIN_JOB_SHARE:  # "name" may be a person's
        return 0
    if "." in name and content.distinct == 1 < content.count:  # the heading of a section, such as "Job Description"
        return 0
    return score + content.filled + TIE_BREAK * content.variety


def named_description(name: str, content: Content, *, has_other_prose: bool) -> float:
    """A description by its name. Among several, the one with most text wins."""
    score = name_score(name, "description")
    if not (score and content.count) or (score < SURE and not content.is_text):
        return 0
    if content.words < PROSE_WORDS and (score < SURE or name_score(name, "title")) and has_other_prose:
        return 0
    if score < USUAL and content.words < PROSE_WORDS / 2:
        return 0
    return score + math.log(content.volume) - USUAL * bool(name_score(name, "profile"))


def named_prose(role: str, name: str, content: Content) -> float:
    """A profile or a company's description by its name, if the cells are sentences or lists."""
    score = name_score(name, role)
    if not (score and content.is_text):
        return 0
    is_list = score > WEAK and content.share(r"\pL.*[,;|、\n].*\pL") > MOST_CELLS  # of skills, each a word or two
    fewest_words = MIN_PROFILE_WORDS if score >= SURE else MIN_PROFILE_WORDS + 1
    return score + content.filled if is_list or content.words >= fewest_words else 0


def duties(name: str, content: Content) -> float:
    """A further text about the job, to be read with the description."""
    is_named = has_word(name, vocabulary.DUTIES) or name_score(name, "description") > USUAL
    is_prose = name_score(name, "description") and content.is_text and content.words >= MIN_PROFILE_WORDS
    return content.volume if is_named and is_prose and content.distinct > 1 and not is_opinion(name) else 0


def named_label(name: str, content: Content, *, of_opinions: bool, of_employers: bool) -> float:
    """Labels by their name. A rating counts only beside opinions, and a contract or a status never."""
    score = name_score(name, "label")
    if not score or is_nearly_unique(content):
        return 0
    if score == EXPLICIT:
        return score + 1 if content.count else TIE_BREAK
    is_prose = score < SURE and content.words > PROSE_WORDS
    if content.is_date or is_prose or content.mentions(TERMS_OF_WORK) > MAX_TERMS_SHARE:
        return 0
    if content.distinct < 2:
        return score * TIE_BREAK if score >= SURE else 0
    if score <= WEAK and (content.distinct > MAX_MARKS or of_employers):  # there, a rating is the employer's
        return 0
    if score == WEAK and of_opinions:
        score += SURE
    if WEAK < score < USUAL and content.variety > VARIED:
        return 0
    return score + content.filled - content.variety - content.is_number / 2


def named_company(name: str, content: Content) -> float:
    """The employer's name."""
    score = name_score(name, "company")
    return score + content.filled if score > MIN_COMPANY_SCORE and content.is_short_text and "@" not in name else 0


def date(name: str, content: Content) -> float:
    """The day of publication, as opposed to a deadline."""
    score = name_score(name, "date")
    if has_word(name, vocabulary.DEADLINES) or not (content.holds_dates(numbers=True) if score else content.is_date):
        return 0
    return score + content.filled


def place(name: str, content: Content) -> float:
    """A town, a region or a country."""
    score = name_score(name, "place")
    if not (score and content.is_short_text) or name_score(name, "pay") or content.mentions(TERMS_OF_WORK) > MOSTLY:
        return 0
    return score + content.filled


def pay(name: str, content: Content) -> float:
    """Amounts come before the columns that give their period or currency."""
    score = name_score(name, "pay")
    is_code = has_word(name, vocabulary.NOT_AMOUNTS) and not content.share(r"[$€£]|\d[.,]?\d{3}")
    if not (score and content.count) or content.is_date or is_code:
        return 0
    return SURE + round(score) if content.share(r"\d") else score / SURE


def pay_terms(name: str, content: Content) -> float:
    """The currency or the period of another column's pay."""
    return content.filled if has_word(name, vocabulary.PAY_TERMS) and content.is_short_text else 0


def unnamed_pay(name: str, content: Content) -> float:
    """Amounts of money, under any name."""
    is_money = content.share(r"^.{0,30}(?:[$€£¥₽] ?\d|\d ?[kK]? ?(?:[$€£¥₽]|EUR|USD|GBP|CHF|PLN|руб|zł)).{0,60}$")
    return content.filled if is_money > MOSTLY and not is_about_something_else(name) else 0


def positions(name: str, content: Content) -> float:
    """The number of people to hire."""
    score = name_score(name, "positions")
    return score + content.filled if score and content.share(r"^\d{1,4}(?:\.0+)?(?:$| ?\pL)") > MOST_CELLS else 0


def identifier(name: str, content: Content) -> float:
    """The offer's own reference."""
    score = name_score(name, "id")
    if (
        not score
        or content.variety < MIN_ID_VARIETY
        or content.share(r"\d") < MOST_CELLS
        or content.words > MAX_ID_WORDS
    ):
        return 0
    return score + content.filled + content.variety


def prose(name: str, content: Content) -> float:
    """A description under any name. The fullest wins, unless it reads as requirements."""
    if is_about_something_else(name) or content.words < PROSE_WORDS or not content.is_text:
        return 0
    is_fields = (
        content.share(r"^[\[{]") > MOST_CELLS and content.share(r"""['"]: """) > MOST_CELLS
    )  # a dump of an object
    if is_fields or content.is_figures or name_score(name, "label") >= USUAL or unnamed_pay(name, content):
        return 0
    return content.volume * (1 + TIE_BREAK - content.mentions(REQUIREMENTS))


def job_names(name: str, content: Content, *, beside_text: bool) -> float:
    """Titles under any name. `beside_text` says that the table is narrow and has a description."""
    if is_about_something_else(name) or not content.is_short_text or content.mentions(TERMS_OF_WORK) > MOSTLY:
        return 0
    jobs = content.mentions(JOBS)
    is_family = content.variety < MAX_FAMILY_VARIETY / 2 and content.mentions(FAMILIES) > max(jobs, MOST_CELLS)
    is_only_candidate = beside_text and content.variety > VARIED and not name_score(name, "label")
    is_title = (jobs > MIN_JOB_SHARE and not is_family) or is_only_candidate
    return (jobs + content.variety) * content.filled if is_title else 0


def any_text(name: str, content: Content) -> float:
    """The last resort for a description."""
    if not (content.is_text or name_score(name, "description")):
        return 0
    return TIE_BREAK if content.is_figures or is_about_something_else(name) else content.volume


def job_families(name: str, content: Content, *, text: Content | None, may_be_marks: bool) -> float:
    """Labels under any name: a few values that the `text` foretells, or marks beside opinions."""
    if is_about_something_else(name) or any(name_score(name, role) for role in (*ROLE_NAMES, "company_description")):
        return 0
    if content.distinct < 2 or content.variety > MAX_FAMILY_VARIETY or content.words > PROSE_WORDS or content.is_date:
        return 0
    if content.mentions(TERMS_OF_WORK) > MOST_CELLS or content.mentions(EMPLOYERS) > MAX_EMPLOYER_SHARE:
        return 0
    if not content.is_text:
        return may_be_marks and content.distinct <= MAX_MARKS
    foretold = predictability(text.cells.to_pylist(), content.cells.to_pylist()) if text else 0
    evidence = max(foretold, 0) + content.mentions(FAMILIES) / 2
    return evidence * content.filled if evidence >= MIN_FAMILY_EVIDENCE else 0


def is_nearly_unique(content: Content) -> bool:
    """Whether nearly every offer has its own value, even once lists of labels are taken apart."""
    if content.count < MIN_ROWS_FOR_VARIETY or content.variety <= MAX_LABEL_VARIETY:
        return False
    parts = split_labels(set(content.cells.to_pylist()) - {""})
    return len({part for found in parts.values() for part in found}) > MAX_LABEL_VARIETY * content.count
