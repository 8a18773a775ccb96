"""Compare learners on the same folds, and say which differences are real.

examples:
  workbench compare credit.csv
  workbench compare credit.csv iris.csv --learner j48 naive-bayes knn:k=5 --repeats 10 --out table.md
"""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from workbench.cli.methods import add_method_arguments, chosen_method
from workbench.cli.output import terminal_context
from workbench.cli.tables import add_table_arguments, load_table
from workbench.engine.comparing.entrants import BASELINE
from workbench.engine.comparing.leaderboard import Leaderboard, Standing, compare, long_waits
from workbench.engine.comparing.measures import MEASURE_NAMES
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.learners import LEARNERS
from workbench.reports.comparisons import Table, check_table_path, files_table, leaderboard_table, save_table
from workbench.reports.plain_tables import aligned

# Each file's name and leaderboard, and the learners that were asked for.
Answer = tuple[list[tuple[str, Leaderboard]], list[str]]


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)
    parser.add_argument("more_files", nargs="*", metavar="FILE", help="further tables, read in the same way")
    add = parser.add_argument
    add("--learner", action="extend", nargs="+", default=[], metavar="SPEC", help="default: a set that suits the table")
    add("--by", choices=MEASURE_NAMES, default="", help="the score to rank by (default: accuracy, or rmse)")
    add("--scheduler", default="", metavar="ADDRESS", help="run on this Dask cluster, such as tcp://host:8786")
    add("--out", metavar="F", help="save the table as .csv or .md")
    add_method_arguments(parser)


def run(arguments: Namespace) -> Answer:
    learners, boards = [str(LEARNERS.parse(spec)) for spec in arguments.learner], []
    if arguments.out:
        check_table_path(arguments.out)
    with terminal_context() as context:
        for file in (arguments.file, *arguments.more_files):
            data = load_table(Namespace(**vars(arguments) | {"file": file}), context)
            options = {"filters": arguments.filter, "seed": arguments.seed, "by": arguments.by}
            test = chosen_method(arguments, data, context)
            job = Experiment(data, BASELINE, test, arguments.seed)
            if waits := long_waits(job, map(LEARNERS.parse, learners), data, context.threads):
                print(waits, file=sys.stderr)
            board = compare(data, learners, test=test, scheduler=arguments.scheduler, context=context, **options)
            boards.append((data.name, board))
    if arguments.out:
        save_table(_main_table(boards), arguments.out)
    return boards, learners


def _main_table(boards: list[tuple[str, Leaderboard]]) -> Table:
    return files_table(boards) if len(boards) > 1 else leaderboard_table(boards[0][1])


def as_text(answer: Answer) -> str:
    boards = answer[0]
    parts = [
        f"=== {name} ===\n\n{aligned(leaderboard_table(board), left=(0, 5, 6))}\n\n{board.conclusion()}".rstrip()
        for name, board in boards
    ]
    return "\n\n".join(parts + [f"=== All files ===\n\n{aligned(files_table(boards))}"] * (len(boards) > 1))


def as_json(answer: Answer) -> dict[str, Any]:
    boards, asked = answer
    results = []
    for name, board in boards:
        by_spec = {str(standing.entrant.learner): standing for standing in board.standings}
        specs = asked or [spec for spec in by_spec if spec != str(BASELINE)]
        baseline = by_spec[str(BASELINE)].score
        results += [{"file": name, "learner": s, **_standing_json(by_spec[s]), "baseline": baseline} for s in specs]
    return {"results": results, "conclusions": [board.conclusion() for _, board in boards]}


def _standing_json(standing: Standing) -> dict[str, Any]:
    entrant = standing.entrant
    if not (entrant.result and entrant.scores):
        return {"problem": entrant.problem}
    return {
        **{name: score for name, (score, _) in entrant.scores.items()},
        **{name: getattr(standing, name) for name in ("interval", "rank", "p_against_best", "beats_baseline")},
        "seconds": {"fit": entrant.result.fit_seconds, "predict": entrant.result.predict_seconds},
    }
