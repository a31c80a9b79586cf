"""Show what is used like a word or phrase, what goes with it, and where it is used."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from offermap.cli import options, terminal
from offermap.core.words import MEASURES

EXAMPLES = 5
HEADINGS = {
    "paradigmatic": "Used like it (in the same places; it may mean something else)",
    "syntagmatic": "Goes with it (mutual information, in bits)",
}


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument("word", metavar="WORD", help="a word, or a phrase in quotes")
    options.add_output(parser)
    group = parser.add_argument_group("words")
    group.add_argument("--top", type=int, default=20, metavar="N", help="the length of each list (default: 20)")
    group.add_argument("--measure", choices=MEASURES, default="bm25", help="for the words used like it (default: bm25)")
    group.add_argument("--pairs", action="store_true", help="also list the strongest pairs of words in the file")
    options.add_settings(parser)


def run(arguments: Namespace) -> None:
    from offermap.core.words.index import build_index
    from offermap.core.words.relations import relations, strongest_pairs
    from offermap.core.words.thesaurus import build_thesaurus
    from offermap.core.words.usage import concordance, offers_using, other_forms, spread

    options.check_outputs(arguments)
    index = build_index(options.analysis_from(arguments), terminal.progress)
    thesaurus, word = build_thesaurus(index, terminal.progress), arguments.word
    related = relations(thesaurus, word, arguments.top, arguments.measure)
    if arguments.out:
        options.export(related, arguments.out)

    tables = {
        **{name: related[related.relation == name].drop(columns="relation").dropna(axis=1) for name in HEADINGS},
        "clusters": spread(thesaurus, word, "cluster"),
        "labels": spread(thesaurus, word, "label"),
        "contexts": concordance(thesaurus, word, EXAMPLES).reset_index(),
        **({"pairs": strongest_pairs(thesaurus, arguments.top)} if arguments.pairs else {}),
    }
    summary = {"word": word, "offers": len(offers_using(thesaurus, word)), "measure": arguments.measure}
    summary |= {"as_typed": thesaurus.look_up(word).as_typed, "other_forms": other_forms(thesaurus, word)}
    summary |= {name: terminal.records(table) for name, table in tables.items()}
    terminal.show(arguments, summary, _lines(summary))


def _lines(summary: dict[str, Any]) -> Iterator[str]:
    yield f"Offers that hold {'' if summary['as_typed'] else 'a form of '}“{summary['word']}”: {summary['offers']:,}"
    if summary["other_forms"]:
        yield "Other forms: " + ", ".join(f"{form} ({count:,})" for form, count in summary["other_forms"].items())
    sections = {
        **{heading: (name, "{score:9.5f}  {word}") for name, heading in HEADINGS.items()},
        "Share of each cluster's offers": ("clusters", "{share:9.1%}  {group}"),
        "Share of each label's offers": ("labels", "{share:9.1%}  {group}"),
        "In context": ("contexts", "  {before} [{word}] {after}"),
        "Strongest pairs in the file": ("pairs", "{score:9.5f}  {word} + {other}"),
    }
    for heading, (name, layout) in sections.items():
        if summary.get(name):
            yield f"\n{heading}"
            yield from map(layout.format_map, summary[name])
