"""Leaderboards as tables, and tables as CSV or Markdown."""

import csv
import io
import math
import os
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from workbench.engine.comparing.entrants import BASELINE
from workbench.engine.comparing.leaderboard import Leaderboard, Standing
from workbench.engine.data.spreadsheet_text import inert
from workbench.engine.errors import InputError
from workbench.engine.saving import replacing
from workbench.engine.wording import UNDEFINED, seconds_text

# The headings, then a line for each learner.
Table = list[list[str]]
TABLE_KINDS = {"csv": "CSV table", "md": "Markdown table"}


def verdict_of(standing: Standing) -> str:
    if math.isnan(standing.score):
        return standing.entrant.problem or ("This score is undefined" if standing.entrant.result else "Waiting…")
    if math.isnan(standing.p_against_best):
        return ""
    against_best = "worse than the best" if standing.is_worse_than_best else "not measurably worse"
    is_no_better = not standing.beats_baseline and standing.entrant.learner != BASELINE
    return ("best" if standing.rank == 1 else against_best) + "; no clear lead on the baseline" * is_no_better


def leaderboard_table(board: Leaderboard) -> Table:
    table = [["Learner", board.measure.title, "95% interval", "Build", "Predict", "Size", "Against the best"]]
    for standing in board.standings:
        result, text = standing.entrant.result, board.measure.text
        figures = [""] * 5
        if result:
            interval = UNDEFINED if math.isnan(standing.interval[0]) else " to ".join(map(text, standing.interval))
            size, times = result.model.size(), map(seconds_text, (result.fit_seconds, result.predict_seconds))
            figures = [text(standing.score), interval, *times, f"{size[0]:,} {size[1]}" if size else ""]
        name = standing.entrant.name + " (baseline)" * (standing.entrant.learner == BASELINE)
        table.append([name, *figures, verdict_of(standing)])
    return table


def files_table(boards: Sequence[tuple[str, Leaderboard]]) -> Table:
    """A win is a real lead over another learner on one file. Mean ranks are over the files that all have."""
    by_learner: dict[str, dict[int, Standing]] = {}
    for place, (_, board) in enumerate(boards):
        for standing in board.standings:
            by_learner.setdefault(standing.entrant.name, {})[place] = standing
    complete = [place for place, (_, board) in enumerate(boards) if len(board.scored) == len(by_learner)]
    lines = []
    for name, own in by_learner.items():
        scored = {place: standing for place, standing in own.items() if not math.isnan(standing.score)}
        cells = [
            board.measure.text(scored[p].score) if p in scored else UNDEFINED for p, (_, board) in enumerate(boards)
        ]
        wins, losses = sum(s.wins for s in scored.values()), sum(s.losses for s in scored.values())
        ties = sum(len(boards[place][1].scored) - 1 for place in scored) - wins - losses
        mean_rank = fmean(own[place].rank for place in complete) if complete else math.inf
        rank_text = f"{mean_rank:.2f}" if complete else UNDEFINED
        lines.append((mean_rank, losses - wins, [name, *cells, str(wins), str(ties), str(losses), rank_text]))
    headings = ["Learner", *(name for name, _ in boards), "Wins", "Ties", "Losses", "Mean rank"]
    return [headings, *(line for *_, line in sorted(lines))]


def check_table_path(path: str | os.PathLike[str]) -> str:
    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in TABLE_KINDS:
        raise InputError(f"This table is saved as .csv or .md, not as “{Path(path).name}”.")
    return kind


def save_table(table: Table, path: str | os.PathLike[str]) -> None:
    if check_table_path(path) == "csv":
        text = io.StringIO()
        csv.writer(text).writerows([inert(cell) for cell in line] for line in table)
        content = text.getvalue().encode("utf-8-sig")
    else:
        lines = [[re.sub(r"([\\`*_\[\]<>|$~&])", r"\\\1", " ".join(cell.split())) for cell in line] for line in table]
        content = "".join(
            f"| {' | '.join(line)} |\n" for line in [lines[0], ["---"] * len(lines[0]), *lines[1:]]
        ).encode()
    with replacing(path) as draft:
        draft.write_bytes(content)
