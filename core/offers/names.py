"""What a column's name, in English or French, says about its role."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache


def any_word(words: str) -> str:
    """A pattern for any of some space-separated patterns, as a whole word or its plural. "_" stands for a space."""
    return rf"\b(?:{'|'.join(words.split()).replace('_', ' ?')})s?\b"


# From 3, a name that leaves no doubt, down to 1, a name that fits only if the content does.
_NAMES = {
    "title": {
        3.2: "business_title",
        3.0: "title titre intitule job_name position_name nom_du_poste libelle_(?:du_)?poste",
        2.0: "headline designation ^position$ ^poste$ ^role$ ^job$ ^vacancy$",
        1.0: "^name$ ^nom$ ^libelle$ subject objet",
    },
    "description": {
        3.0: "description descriptif desc descr",
        2.5: "mission responsibilitie responsabilite dutie task tache review comment commentaire",
        2.0: "text texte content contenu body corps annonce avis opinion verbatim sentence feedback",
        1.0: "summary resume snippet detail activite message tweet",
    },
    "label": {
        4.0: "label etiquette",
        3.5: "family familie famille",
        3.0: "category categorie sentiment polarity polarite",
        2.5: "function fonction functional_area metier domaine filiere rome_libelle libelle_rome occupation profession",
        2.0: "class classe classification rome domain discipline specialty specialite rubrique theme topic",
        1.5: "department dept",
        1.2: "team equipe service division target",
        1.0: "rating star note score etoile ^opinion$ ^avis$ verdict",
    },
    "profile": {
        3.0: "requirement profil profile minimum_qual(?:ification)? prerequi exigence",
        2.0: "qualification skill competence",
        1.0: "lists_content experience",
    },
    "company": {
        3.0: "company companie entreprise employer employeur societe hiring_organi[sz]ation raison_sociale",
        2.0: "organi[sz]ation organisme agency etablissement",
    },
    "date": {
        3.0: "posted published publication publie publiee posting_date pub_date listed",
        2.5: "created creation",
        2.0: "date timestamp",
        1.0: "updated modified actualisation",
    },
}
_PATTERNS = {
    role: [(weight, re.compile(any_word(words))) for weight, words in levels.items()] for role, levels in _NAMES.items()
}
_ABOUT = re.compile(any_word("description descriptif desc profile? presentation about propos overview summary info"))
_ABOUT_US = re.compile(any_word("about_us qui_sommes_nous ^a_propos$"))
_ELSEWHERE = re.compile(
    any_word("""
        location lieu lieux city ville town commune country pays region state address adresse postal zip office site
        contract contrat employment commitment schedule horaire shift duree remote teletravail worker work_type
        status statut stage level niveau seniority grade education formation diplome language langue permis
        salary salaire pay compensation remuneration currency benefit avantage industry industrie sector secteur naf
        url link lien logo email mail phone contact recruiter recruteur manager author auteur user reviewer
        apply residency size revenue time_type
        statutaire hierarchique socio_?professionnelle title_classification eeo flsa
    """)
)
_DEADLINE = re.compile(any_word("until through expiry expire expiration deadline closing closed limite fin end birth"))
_OPINION = re.compile(any_word("review comment commentaire avis opinion feedback"))
_CODE = re.compile(any_word("id code no number numero ref reference count slug"))
_OURS = re.compile(r"(?:cluster|predicted|suggested|confidence|doubt|unplaced|reason|file|sheet)\b")
_FILLER = re.compile(
    any_word("job posting vacancy offer offre poste position emploi d[eu]? l[ae]? of the name nom libelle plain value")
)


def fold(text: str) -> str:
    """Lower-case words with no accents and no punctuation."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return " ".join(re.findall(r"[a-z]+", plain.lower()))


@lru_cache(maxsize=4096)
def _words(name: str) -> str:
    """As `fold`, parting the words of "jobTitle" and "jobtitle"."""
    return re.sub(r"\b(job|company)(?=[a-z]{4})", r"\1 ", fold(re.sub(r"(?<=[a-zé])(?=[A-Z])", " ", name)))


def is_about_something_else(name: str) -> bool:
    """Whether the name is that of a place, a contract, an identifier, one of our results and so on."""
    words = _words(name)
    return bool(_ELSEWHERE.search(words) or _CODE.search(words) or _is_ours(name))


def _is_ours(name: str) -> bool:
    return bool(_OURS.match(_words(name)) or re.fullmatch(r"topic_\d+(?:_input)?", name))


def is_deadline(name: str) -> bool:
    return bool(_DEADLINE.search(_words(name)))


def is_opinion(name: str) -> bool:
    return bool(_OPINION.search(_words(name)))


def name_score(name: str, role: str) -> float:
    """From 0, a name that says nothing for this role, to 4. Each word beyond the known ones costs a little."""
    words = _words(name)
    of_company = any(pattern.search(words) for _, pattern in _PATTERNS["company"])
    if role == "company_description":
        return 3.0 if (of_company and _ABOUT.search(words)) or _ABOUT_US.search(words) else 0.0
    if _is_ours(name) or _ELSEWHERE.search(words):
        return 0.0
    if (of_company and role != "company") or (_CODE.search(words) and role != "label"):
        return 0.0
    for weight, pattern in _PATTERNS[role]:
        if pattern.search(words):
            extra = len(_FILLER.sub(" ", pattern.sub(" ", words)).split())
            # "label" is also what APIs call the text of any coded field, as in "experience.label".
            if weight == 4 and extra:
                continue
            return max(weight - 0.2 * extra - bool(_CODE.search(words)), 0.5)
    return 0.0


def roles_named(names: Sequence[str]) -> int:
    """How many roles these cells name, a role for each cell at most: what tells a header from other rows."""
    roles = set()
    for name in names:
        if len(name) < 40:
            score, role = max((name_score(name, role), role) for role in _NAMES)
            if score >= 2 and _is_only_a_name(name, role):
                roles.add(role)
    return len(roles)


def _is_only_a_name(name: str, role: str) -> bool:
    words = _words(name)
    for _, pattern in _PATTERNS[role]:
        words = pattern.sub(" ", words)
    return not _FILLER.sub("", words).strip()


def offer_likeness(names: Sequence[str], size: int) -> float:
    """Ranks the tables of one file: offers are much text under known names."""
    has = {role for role in _NAMES for name in names if name_score(name, role) >= 2}
    return size * (1 + len(has) + len(has & {"title", "description"})) ** 2
