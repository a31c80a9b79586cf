"""Name each cluster after the few phrases that cover most of its titles and few of the others'."""

from collections import Counter, defaultdict

import numpy as np

from ..offers import Offers
from ..space.geometry import membership
from ..text.cleaning import plain_texts
from ..text.corpus import Corpus
from ..text.lexicon import Lexicon, lexicon
from ..text.scanner import scan, words_of

TITLES_READ = 250  # for each cluster
MAX_PHRASES = 3
MAX_WORDS = 4
MAX_LENGTH = 48
MIN_GAIN = 0.2  # of the first phrase's score
# Ranks and contracts say nothing of the trade, so a phrase cannot consist of them alone, nor open with a grade.
GRADES = (
    "senior sr junior jr ii iii iv level lead principal deputy intern internship trainee entry executive "
    "confirmé expérimenté adjoint stage stagiaire alternance alternant apprenti cdi cdd"
)
RANKS = (
    "manager director head chief officer specialist associate assistant analyst coordinator supervisor unit team "
    "responsable chargé chef directeur agent gestionnaire service"
)
Key = tuple[str, ...]


def name_clusters(offers: Offers, corpus: Corpus, clusters: np.ndarray, excluded: tuple[str, ...]) -> dict[int, str]:
    """Distinct names, by cluster number. Clusters without telling titles are named after their terms."""
    words = lexicon(corpus.vocabulary.language)
    banned = {words.stem(word) for text in excluded for word in words_of(text)}
    members = {int(number): _members(corpus, clusters, number) for number in np.unique(clusters[clusters > 0])}
    titles = offers.text(offers.columns.title)
    spellings: dict[Key, Counter[str]] = defaultdict(Counter)
    holders: dict[int, dict[Key, set[int]]] = {number: defaultdict(set) for number in members}
    everywhere: dict[Key, float] = defaultdict(float)
    for number, rows in members.items():
        read = plain_texts(titles.take(rows[:TITLES_READ]).combine_chunks()).to_pylist()
        for index, title in enumerate(read):
            for key, spelling in _phrases(title[:200], words, banned).items():
                spellings[key][spelling] += 1
                holders[number][key].add(index)
                everywhere[key] += len(rows) / len(read)

    grades, ranks = ({words.stem(word) for word in listed.split()} for listed in (GRADES, RANKS))
    names: dict[int, str] = {}
    for number, rows in members.items():
        scale = len(rows) / min(len(rows), TITLES_READ)
        worth = {
            key: len(held) * scale / everywhere[key] * (1 + 0.6 * (len(key) > 1))
            for key, held in holders[number].items()
            if len(held) >= min(2, len(rows) / 4) and key[0] not in grades and not set(key) <= grades | ranks
        }
        phrases = [_usual(spellings[key]) for key in _cover(holders[number], worth)]
        name = _joined(phrases or _telling_terms(corpus, rows)) or f"Cluster {number}"
        names[number] = f"{name} ({number})" if name in names.values() else name
    return names


def _members(corpus: Corpus, clusters: np.ndarray, number: int) -> np.ndarray:
    fitted = corpus.fitted[clusters[corpus.fitted] == number]
    return fitted if len(fitted) else corpus.order[clusters[corpus.order] == number]


def _phrases(title: str, words: Lexicon, banned: set[str]) -> dict[Key, str]:
    """Runs of words that start and end on a term and cross no punctuation, keyed by their stems."""
    spans = list(scan(title))
    stems = [words.term(span.word) for span in spans]
    found = {}
    for start in (index for index, stem in enumerate(stems) if stem):
        text = ""
        for end in range(start, min(start + MAX_WORDS, len(spans))):
            span = spans[end]
            gap = title[spans[end - 1].end : span.start] if end > start else ""
            if not span.word or stems[end] in banned or (gap.strip() not in ("", "'", "’") and gap != "-"):
                break
            typed = title[span.start : span.start + len(span.word)]
            acronym = typed.isupper() and len(typed) <= 4 and (stems[end] is not None) and not title.isupper()
            text += (gap.strip() or gap[:1]) + (span.word.upper() if acronym else span.word)
            if stems[end]:
                found[tuple(filter(None, stems[start : end + 1]))] = text
    return found


def _cover(holders: dict[Key, set[int]], worth: dict[Key, float]) -> list[Key]:
    """Greedily, the phrases that cover the most titles not yet covered, weighted by how specific they are."""
    chosen: list[Key] = []
    covered: set[int] = set()
    floor = 0.0
    while worth and len(chosen) < MAX_PHRASES:
        gain, _, best = max((len(holders[key] - covered) * value, len(key), key) for key, value in worth.items())
        if gain <= floor:
            break
        floor = floor or MIN_GAIN * gain
        chosen.append(best)
        covered |= holders[best]
        worth = {key: value for key, value in worth.items() if not set(key) & set(best)}
    return chosen


def _usual(spellings: Counter[str]) -> str:
    return max(spellings, key=lambda text: (spellings[text], not text.isascii(), text))


def _telling_terms(corpus: Corpus, rows: np.ndarray) -> list[str]:
    inside, overall = (
        (membership(np.zeros(len(some), int), 1) @ corpus.counts[some].total).toarray()[0]
        for some in (rows, corpus.fitted)
    )
    scores = inside**2 / (overall + 1)
    best = np.argsort(-scores, kind="stable")[:MAX_PHRASES]
    return [corpus.vocabulary.terms[term] for term in best if scores[term] > 0]


def _joined(phrases: list[str]) -> str:
    while len(phrases) > 1 and len(", ".join(phrases)) > MAX_LENGTH:
        phrases = phrases[:-1]
    name = ", ".join(phrases)
    return name[:1].upper() + name[1:]
