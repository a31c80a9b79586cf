"""The few words that hold a name together, in each of the catalogue's languages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

MAX_LENGTH = 45  # a made name fits one line of a slide's chart
_PERSON = re.compile(r"(?:[eo]r|ist|yst|[ae]nt|ian|aide|ate|ee|tive|ic|nurse|clerk|cook|chef|guard|lead|tect|tern)$")


@dataclass(frozen=True)
class Wording:
    """How names are put together in one language."""

    language: str
    last_link: str = ", "
    and_more: str = "{}…"
    notably: str = "{}: {}"
    other: str = "{}…"
    others: str = "…"
    colon: str = ": "

    def joined(self, names: Sequence[str]) -> str:
        """As in "Cooking, retail and cleaning"."""
        *first, last = names[0], *map(self.inside, names[1:])
        link = self.last_link
        if self.language == "es" and re.match("h?[ií](?![aeo])", last, re.IGNORECASE):
            link = " e "
        return f"{', '.join(first)}{link}{last}" if first else last

    def mixture(self, names: Sequence[str]) -> str:
        """As in "Cooking, retail and more": a name that owns to leaving many offers out."""
        return self.and_more.format(", ".join([names[0], *map(self.inside, names[1:])]))

    def inside(self, name: str) -> str:
        """The name in the middle of another. An acronym keeps its capitals, and so does a German noun."""
        return name if self.language == "de" or name[1:2].isupper() else name[:1].lower() + name[1:]

    def filled(self, pattern: str, *names: str) -> str:
        """One of the patterns, with these names in it."""
        return capitalised(pattern.format(*map(self.inside, names)))

    def heading(self, title: str) -> str:
        """A job title as the name of many jobs. English alone needs the plural, and has a simple one."""
        is_person = self.language == "en" and " of " not in title and _PERSON.search(title)
        return capitalised(title) + ("s" if is_person else "")


WORDINGS = {
    "en": Wording("en", " and ", "{} and more", "{}, notably {}", "Other {} jobs", "Other jobs"),
    "fr": Wording("fr", " et ", "{} et autres", "{}, dont {}", "{} : autres postes", "Autres métiers", " : "),
    "es": Wording("es", " y ", "{} y otros", "{}, en especial {}", "{}: otros puestos", "Otros puestos"),
    "de": Wording("de", " und ", "{} u. a.", "{}, v. a. {}", "{}: weitere Stellen", "Weitere Berufe"),
}


def wording_in(language: str) -> Wording:
    """A language that the catalogue lacks gets punctuation alone, which any reader understands."""
    return WORDINGS.get(language) or Wording(language)


def capitalised(name: str) -> str:
    """With a capital first, and the other letters as they are."""
    return name[:1].upper() + name[1:]
