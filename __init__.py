"""See what kinds of job a file of offers holds.

>>> analysis = offermap.analyse(offermap.read_offers("offers.csv"))
>>> analysis.table()

Each name is imported on first use, so that `offermap --help` loads no numerical library.
"""

from importlib import import_module
from typing import Any

_MODULES = {
    "analysis": ["analyse"],
    "editing": ["merge", "rename", "split", "undo"],
    "errors": ["OffermapError"],
    "labels.classification": ["classify"],
    "labels.review": ["decide", "review_queue", "take_back"],
    "assignment": ["model_of"],
    "offers": ["read_offers", "write_table"],
    "settings": ["Filter", "Settings"],
    "project.storage": ["open_analysis", "open_model", "save_analysis"],
    "study.comparison": ["compare"],
    "study.verdict": ["ranking", "verdict"],
    "words.index": ["build_index"],
    "words.relations": ["relations"],
    "words.search": ["search"],
    "words.thesaurus": ["build_thesaurus"],
    "words.topics": ["find_topics"],
}
_MODULE_OF = {name: module for module, names in _MODULES.items() for name in names}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'offermap' has no attribute '{name}'")
    return getattr(import_module(f"offermap.core.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
