"""Slow results are computed in the background once a page shows, so that the next page opens at once."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from operator import attrgetter
from threading import Lock, Thread
from weakref import WeakSet, ref

from offermap.core.analysis import Analysis
from offermap.core.describe.columns import telling_columns
from offermap.core.describe.description import characteristic_terms, summary
from offermap.core.describe.neighbourhood import cluster_layout, neighbourhood
from offermap.core.describe.skills import proposed_skills
from offermap.core.describe.stability import stabilities
from offermap.core.errors import OffermapError
from offermap.core.findings.findings import findings
from offermap.core.labels.doubts import doubtful_jobs
from offermap.core.labels.proposals import proposals
from offermap.core.project.project import Project
from offermap.core.words.index import build_index
from offermap.core.words.search import search
from offermap.core.words.thesaurus import thesaurus_entries
from offermap.core.words.topics import find_topics
from offermap.dashboard.session.workspace import Workspace


def _profile(analysis: Analysis, place: int) -> None:
    """What is slow in the profile of the cluster at that place, if there is one."""
    for cluster in list(analysis.names)[place : place + 1]:
        cluster_layout(analysis, cluster)
        summary(analysis, cluster)


def _first_search(analysis: Analysis) -> None:
    """Any query makes the tables that all the next ones use."""
    search(build_index(analysis), analysis.corpus.vocabulary.terms[0], 1)


PROFILES = 20  # clusters whose profiles are prepared, which is about as many as the cache keeps

# Each calls a `@derived` function with the arguments that its page gives it. What a page opens on comes first, the
# likeliest next page leading, then what is behind a tab. The findings need the occupations and the skills.
PREPARED: list[Callable[[Analysis], object]] = [
    neighbourhood,
    findings,
    partial(_profile, place=0),
    characteristic_terms,
    telling_columns,
    thesaurus_entries,
    stabilities,
    proposals,
    doubtful_jobs,
    _first_search,
    *(partial(_profile, place=place) for place in range(1, PROFILES)),
    find_topics,
    proposed_skills,
    attrgetter("text_stats"),
]
MIN_OFFERS = 1_000  # with fewer, every page is quick anyway

_one_at_a_time = Lock()
_started: WeakSet[Analysis] = WeakSet()


def prepare(workspace: Workspace) -> Thread | None:
    """Start on the workspace's analysis, unless that was done. A page that needs a result under way waits for it."""
    analysis = workspace.project.analysis
    if len(analysis.offers) < MIN_OFFERS or analysis in _started:
        return None
    _started.add(analysis)
    # A daemon, so that stopping offermap never waits for results that nobody asked for.
    thread = Thread(target=_prepare, args=(ref(workspace), analysis.identity), daemon=True)
    thread.start()
    return thread


def _prepare(open_workspace: ref[Workspace], identity: object) -> None:
    """It stops when the analysis is replaced or closed, and gives way to work that the user is waiting for."""
    for compute in PREPARED:
        with _one_at_a_time:
            workspace = open_workspace()
            if workspace is None or workspace.project.analysis.identity is not identity:
                return
            if workspace.jobs:
                _started.discard(workspace.project.analysis)
                return
            _compute(compute, workspace.project)
            del workspace


def _compute(compute: Callable[[Analysis], object], project: Project) -> None:
    try:
        with suppress(OffermapError):  # the file cannot feed that page, which will say so
            compute(project.analysis)
        project.keep_results()
    except Exception:
        logging.getLogger(__name__).exception("A result could not be prepared")
