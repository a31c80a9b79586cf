"""Slow results are computed in the background once a page shows, so that the next page opens at once."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from weakref import WeakSet, ref

from offermap.core.analysis import Analysis
from offermap.core.describe.description import characteristic_terms
from offermap.core.describe.neighbourhood import neighbourhood
from offermap.core.describe.occupations import coded
from offermap.core.describe.skills import offer_skills
from offermap.core.describe.stability import stabilities
from offermap.core.errors import OffermapError
from offermap.core.words.full_text import full_text
from offermap.core.words.index import meanings
from offermap.core.words.thesaurus import thesaurus_entries
from offermap.core.words.topics import find_topics
from offermap.dashboard.session.workspace import Workspace

# Each calls a `@derived` function with the arguments that its page gives it. The likeliest next page comes first.
PREPARED: list[Callable[[Analysis], object]] = [
    neighbourhood,
    coded,
    characteristic_terms,
    offer_skills,
    stabilities,
    full_text,
    meanings,
    thesaurus_entries,
    find_topics,
]
MIN_OFFERS = 1_000  # with fewer, every page is quick anyway

_worker = ThreadPoolExecutor(max_workers=1)
_started: WeakSet[Analysis] = WeakSet()


def prepare(workspace: Workspace) -> Future[None] | None:
    """Start on the workspace's analysis, unless that was done. A page that needs a result under way waits for it."""
    analysis = workspace.project.analysis
    if len(analysis.offers) < MIN_OFFERS or analysis in _started:
        return None
    _started.add(analysis)
    return _worker.submit(_prepare, ref(workspace), analysis.identity)


def _prepare(open_workspace: ref[Workspace], identity: object) -> None:
    """It stops when the analysis is replaced or closed, and gives way to work that the user is waiting for."""
    for compute in PREPARED:
        workspace = open_workspace()
        if workspace is None or (analysis := workspace.project.analysis).identity is not identity:
            return
        if workspace.jobs:
            _started.discard(analysis)
            return
        try:
            with suppress(OffermapError):  # the file cannot feed that page, which will say so
                compute(analysis)
        except Exception:
            logging.getLogger(__name__).exception("A result could not be prepared")
        del workspace, analysis
