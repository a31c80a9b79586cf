"""Add a later file's offers to a saved analysis, in its clusters, and say what changed."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from offermap.cli import options, terminal


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("analysis", type=Path, metavar="ANALYSIS", help="a file written by `cluster --save`")
    options.add_input(parser)
    options.add_output(parser, "a table of all the offers, old and new")
    parser.add_argument("--save", type=Path, metavar="ANALYSIS", required=True, help="the longer analysis to write")


def run(arguments: Namespace) -> None:
    from offermap.core.adding import add_offers
    from offermap.core.arrivals import arrivals
    from offermap.core.project.storage import open_analysis, save_analysis

    options.check_outputs(arguments, save=(".offermap",))
    before, offers = open_analysis(arguments.analysis), options.offers_from(arguments)
    after = add_offers(before, offers, terminal.progress)
    terminal.notify([*offers.notices, *after.offers.notices[len(before.offers.notices) :]])
    save_analysis(after, arguments.save)
    if arguments.out:
        options.export(after.table(), arguments.out)

    added, found = len(after.offers) - len(before.offers), None if after is before else arrivals(after)
    summary = {
        "offers": len(after.offers),
        "jobs": after.job_count,
        "added": added,
        "recognised": len(offers) - added,
        "fitting_none": {group.name: group.jobs for group in found.groups} if found else {},
    }
    terminal.show(arguments, summary, found.sentences() if found else ["All of these offers were already there."])
