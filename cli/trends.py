"""Count each cluster's jobs by week, month or quarter, and say which are rising or falling."""

from argparse import ArgumentParser, Namespace

from offermap.cli import options, terminal


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser)
    parser.add_argument("--every", choices=("week", "month", "quarter"), default="month", help="default: month")
    parser.add_argument("--count", choices=("jobs", "rows", "positions"), help="default: jobs, or a saved analysis's")
    parser.add_argument(
        "--of", default="cluster", metavar="WHAT", help="cluster (the default), skill, label, occupation, or a column"
    )
    options.add_settings(parser)


def run(arguments: Namespace) -> None:
    from offermap.core.describe.scoping import scope_sentence, set_scope
    from offermap.core.describe.trends import change_sentence, changes, moving, trends, undated_notices

    options.check_outputs(arguments)
    analysis = set_scope(options.analysis_from(arguments), unit=arguments.count)
    table = trends(analysis, arguments.every, arguments.of)
    terminal.notify(undated_notices(analysis))
    if arguments.out:
        options.export(table, arguments.out)

    periods, incomplete = table["period"].unique().tolist(), table["period"][table["incomplete"]].unique().tolist()
    found = changes(analysis, arguments.of)
    summary = {
        "offers": len(analysis.offers),
        "jobs": analysis.job_count,
        "unit": analysis.scope.unit,
        "every": arguments.every,
        "periods": periods,
        "incomplete": incomplete,
        "changes": terminal.records(found.assign(since=found["since"].astype(str))),
        "notices": [*analysis.notices, *undated_notices(analysis)],
    }
    lines = [scope_sentence(analysis)]
    if periods:
        partial = f" Incomplete: {', '.join(incomplete)}." if incomplete else ""
        lines.append(f"By {arguments.every}, from {periods[0]} to {periods[-1]}.{partial}")
    sentences = [change_sentence(change) for _, change in moving(analysis, arguments.of).iterrows()]
    terminal.show(arguments, summary, [*lines, *(sentences or ["No share rises or falls by more than chance."])])
