"""Job offers with the flaws of real ones: hybrid roles, vague titles, reposts and wrong labels."""

import re
from collections import deque
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from employers import Employer, invent_employer
from grammar import Dice, Table, Words, capitalise, read_wording
from market import LAST_DAY, open_positions, posting_day, stated_pay

OFFERS_PER_EMPLOYER = 14
DAY_DRAWS = 540  # more than the days in the calendar, so that any day can come up
FIRST_ID = 10_001

# Shares of all offers.
REPOSTED = 0.06
MISLABELLED = 0.04
UNLABELLED = 0.012
IN_OTHER_LANGUAGE = 0.007
VAGUELY_TITLED = 0.05
HYBRID = 0.16
# Share of the reposts that are filed under another label.
RELABELLED = 0.12

FEMININE_ENDING = re.compile(r"\(([a-zè]+)\)")


class Offer(NamedTuple):
    title: str
    description: str
    label: str
    company: str
    date: date
    location: str
    company_description: str
    profile: str
    salary: str
    positions: int
    job_id: str = ""


class Job(NamedTuple):
    title: str
    tasks: list[str]


def plain_job(role: Table, colleague: Table, neighbour: Table, dice: Dice) -> Job:
    """The role's own tasks first, then those of a colleague and perhaps one from a neighbouring category."""
    tasks = (
        dice.sample(role["tasks"], dice.randint(2, 4))
        + dice.sample(colleague["tasks"], dice.randint(1, 2))
        + dice.sample(neighbour["tasks"], dice.randint(0, 1))
    )
    title = "{vague_job}" if dice.chance(VAGUELY_TITLED) else dice.pick(role["titles"])
    return Job(title, list(dict.fromkeys(tasks)))


def hybrid_job(role: Table, neighbour: Table, dice: Dice) -> Job:
    """Half of one role and half of another, so that either category would be a fair label."""
    halves = dice.sample([role, neighbour], 2)
    title = " / ".join(dice.pick(half["titles"]).replace("{level}", "") for half in halves)
    tasks = [task for half in halves for task in dice.sample(half["tasks"], 3)]
    return Job(title if dice.chance(0.5) else "{vague_job}", tasks)


def word_tasks(tasks: list[str], layout: Table, words: Words, dice: Dice) -> str:
    """The tasks in the employer's layout, some of them set in a context, which no two of them share."""
    contexts = dice.sample(words["context"], 3)
    lines = []
    for task in tasks:
        context = contexts.pop() if contexts and dice.chance(0.45) else ""
        lines.append(layout["item"] % capitalise(dice.fill(layout["lead"] + task + context, words)))
    return dice.fill(layout["list"], words) % "".join(lines).rstrip()


def other_label(label: str, labels: list[str], dice: Dice) -> str:
    return dice.pick([other for other in labels if other != label])


def write_offer(employer: Employer, language: str, dice: Dice, market: Dice) -> Offer:
    """An offer in the employer's language, with its label and pay in the job board's `language`."""
    board = read_wording(f"jobs_{language}")
    categories, jobs = read_wording("categories"), read_wording(f"jobs_{employer.language}")
    [key] = dice.choices(list(categories), cum_weights=employer.cumulative_shares)
    category = categories[key]
    role_key, neighbours = dice.favour_first(list(category["roles"].items()))
    near_key, near_role_key = dice.pick(neighbours).split(".")
    role, neighbour = jobs[key]["roles"][role_key], jobs[near_key]["roles"][near_role_key]
    if dice.chance(HYBRID):
        job = hybrid_job(role, neighbour, dice)
        department, key = dice.pick([key, near_key]), dice.pick([key, near_key])
    else:
        job = plain_job(role, dice.pick(list(jobs[key]["roles"].values())), neighbour, dice)
        department = key
    chores = dice.sample(employer.words["chore"], dice.randint(0, 2))
    tool, second_tool, third_tool = dice.sample(role["tools"], 3)
    city = dice.pick(employer.words["city"])
    words = {
        **employer.words,
        **jobs[department]["words"],
        "job": [FEMININE_ENDING.sub(employer.spelling, dice.fill(job.title, employer.words))],
        "city": [city],
        "tool": [tool],
        "second_tool": [second_tool],
        "third_tool": [third_tool],
    }
    introduction = "{introduction} {purpose}" if dice.chance(0.4) else "{introduction}"
    paragraphs = [
        f"{employer.opening} {dice.fill(introduction, words)}".strip(),
        word_tasks(job.tasks + chores, employer.layout, words, dice),
        dice.fill("{toolkit}", words) if dice.chance(0.5) else "",
        " ".join(employer.closing),
    ]
    if dice.chance(MISLABELLED):
        key = other_label(key, list(board), dice)
    title = dice.fill("{title}", words)
    return Offer(
        title=title,
        description="".join(employer.layout["paragraph"] % text for text in paragraphs if text).strip(),
        label="" if dice.chance(UNLABELLED) else board[key]["label"],
        company=employer.name,
        date=posting_day(dice.randrange(DAY_DRAWS) / DAY_DRAWS, category, [tool, second_tool, third_tool]),
        location=city,
        company_description=employer.presentation,
        profile=dice.fill("{profile}", words),
        salary=stated_pay(category, role_key, title, city, language, market),
        positions=open_positions(category, role_key, market),
    )


def repost(offer: Offer, employer: Employer, board: Table, dice: Dice) -> Offer:
    labels = [category["label"] for category in board.values()]
    return offer._replace(
        title=offer.title + dice.fill("{repost_title}", employer.words),
        description=offer.description + dice.fill("{repost_note}", employer.words),
        label=other_label(offer.label, labels, dice) if dice.chance(RELABELLED) else offer.label,
        date=min(offer.date + timedelta(dice.randint(7, 45)), LAST_DAY),
    )


def generate_offers(count: int, language: str, seed: int) -> Iterator[Offer]:
    dice, market = Dice(seed), Dice(f"market {seed}")  # apart, so that a change to pay rewrites no text
    board = read_wording(f"jobs_{language}")
    employers = [invent_employer(language, dice) for _ in range(1 + count // OFFERS_PER_EMPLOYER)]
    other_language = "fr" if language == "en" else "en"
    recent: deque[tuple[Offer, Employer]] = deque(maxlen=300)
    for number in range(FIRST_ID, FIRST_ID + count):
        if recent and dice.chance(REPOSTED):
            offer, employer = dice.pick(recent)
            again = repost(offer, employer, board, dice)
            yield again if again.title == offer.title else again._replace(job_id=f"J{number}")
            continue
        is_foreign = dice.chance(IN_OTHER_LANGUAGE)
        employer = invent_employer(other_language, dice) if is_foreign else dice.favour_first(employers)
        offer = write_offer(employer, language, dice, market)._replace(job_id=f"J{number}")
        recent.append((offer, employer))
        yield offer
