"""spaCy's stop words, less those that name a job or a skill."""

import ast
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from ..errors import OffermapError
from .scanner import unaccented

# As in front end, call centre, ingénieur du son, conducteur de car, ejecutivo de cuenta or analista de sistema.
JOB_WORDS = {
    "en": "back call front full go mine side top",
    "fr": "car son or",
    "es": "cuenta estado mayor medio ti",
    "de": "recht rechte mittel",
    "pt": "apoio conselho sistema",
    "it": "lavoro consiglio governo ministro",
}


@cache
def stop_words(language: str) -> frozenset[str]:
    """The words that are no terms, without their accents; none for a language that has no list."""
    return function_words(language) - frozenset(JOB_WORDS.get(language, "").split())


@cache
def function_words(language: str) -> frozenset[str]:
    """spaCy's whole list, read from its source as data: importing spaCy would take longer than most analyses."""
    if language not in listed_languages():
        return frozenset()
    module = ast.parse((package_folder("spacy") / "lang" / language / "stop_words.py").read_bytes())
    nodes = (node for statement in module.body if isinstance(statement, ast.Assign) for node in ast.walk(statement))
    texts = (node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
    return frozenset(unaccented(word.strip("'’‘")) for text in texts for word in text.split()) - {""}


@cache
def listed_languages() -> list[str]:
    """The languages that have a list of stop words."""
    return sorted(path.parent.name for path in package_folder("spacy").glob("lang/*/stop_words.py"))


def package_folder(package: str) -> Path:
    """Where a package is installed, found without importing it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise OffermapError(f"The package {package} is missing. Install it with: pip install {package}")
    return Path(spec.origin).parent
