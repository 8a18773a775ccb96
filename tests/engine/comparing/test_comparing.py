import math
import socket
import threading
import time
from dataclasses import replace

import numpy as np
import psutil
import pytest
from scipy import stats

from tests.tables import random_table, table
from workbench import engine
from workbench.engine.catalogue import Spec
from workbench.engine.comparing.leaderboard import line_up
from workbench.engine.comparing.running import STOPPED, run_all
from workbench.engine.comparing.significance import corrected_t_test, holm
from workbench.engine.context import Context
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.learners import LEARNERS
from workbench.reports.comparisons import files_table, save_table


def test_the_corrected_statistic_matches_a_worked_example():
    # The mean is 0.03 and the variance 0.00025, so t = 0.03 / sqrt((1/5 + 1/4) × 0.00025) = 2√2.
    t, p = corrected_t_test(np.array([0.01, 0.02, 0.03, 0.04, 0.05]), 1 / 4)
    assert (t, p) == pytest.approx((2 * math.sqrt(2), 2 * stats.t.sf(2 * math.sqrt(2), 4)))
    assert corrected_t_test(np.zeros(5), 1 / 4) == (0, 1)


def test_holms_adjustment():
    assert np.allclose(holm(np.array([0.04, np.nan, 0.01, 0.03])), [0.06, np.nan, 0.03, 0.06], equal_nan=True)


def test_on_noise_a_learner_rarely_beats_the_baseline():
    def fooled(seed):
        rng = np.random.default_rng(seed)
        noise = table(
            **{f"x{i}": rng.normal(size=100).tolist() for i in range(5)}, y=rng.choice(["a", "b"], 100).tolist()
        )
        return any(standing.beats_baseline for standing in engine.compare(noise, ["naive-bayes"], seed=seed).standings)

    assert sum(map(fooled, range(100))) <= 10


def test_each_row_is_the_run_it_would_be_alone(credit):
    board = engine.compare(credit, ["j48", "naive-bayes", "linear", "oner"])
    by_name = {standing.entrant.name: standing for standing in board.standings}
    assert by_name["J48"].score == engine.classify(credit).scores.accuracy
    assert by_name["J48"].beats_baseline and by_name["ZeroR"].is_worse_than_best
    assert "predicts a number" in board.standings[-1].entrant.problem
    assert "OneR is not measurably worse than J48" in board.conclusion()


def test_a_number_is_ranked_by_least_error():
    board = engine.compare(engine.load_sample("diabetes"), ["linear"])
    assert [standing.entrant.learner.name for standing in board.standings] == ["linear", "zeror"]
    assert board.conclusion().endswith("measurably better than the baseline.")


def test_one_split_claims_no_real_difference(credit):
    assert "takes cross-validation" in engine.compare(credit, ["j48"], test=engine.Split(70)).conclusion()


def test_a_stopped_learner_costs_only_its_own_row(credit):
    learners = map(LEARNERS.parse, ["bagging:size=1000", "j48"])
    outcomes = dict(
        run_all(line_up(Experiment(credit, Spec("j48"), engine.CrossValidation()), learners), Context(), "", {1})
    )
    assert [outcomes[place].problem for place in range(3)] == ["", STOPPED, ""]


def test_several_files_are_tallied_and_names_stay_text(credit, tmp_path):
    boards = [
        (name, engine.compare(data, ["j48"])) for name, data in (("=1+1", credit), ("<b>|", engine.load_sample("iris")))
    ]
    assert [line[-4:] for line in files_table(boards)[1:]] == [["2", "0", "0", "1.00"], ["0", "0", "2", "2.00"]]
    for name, heading in (("t.csv", "Learner,'=1+1,<b>|,"), ("t.md", r"| Learner | =1+1 | \<b\>\| |")):
        save_table(files_table(boards), tmp_path / name)
        assert (tmp_path / name).read_text("utf-8-sig").startswith(heading)


def test_an_unreachable_scheduler_gets_a_plain_message(credit):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(engine.InputError, match="No Dask scheduler answers"):
            engine.compare(credit, ["j48"], scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}")


@pytest.fixture
def dask_threads_may_stay(no_leaked_threads):
    """Dask keeps idle threads of its own for the life of the process."""
    yield
    no_leaked_threads.update(thread for thread in threading.enumerate() if "Dask" in thread.name)


def test_a_cluster_gives_the_same_numbers_even_if_a_worker_is_killed(dask_threads_may_stay):
    from distributed import LocalCluster

    def scores(**options):
        learners = ["j48", "cart", "bagging:size=5", "naive-bayes", "knn", "random-forest:trees=10"]
        board = engine.compare(data, learners, filters=["standardize"], **options)
        return {standing.entrant.name: standing.entrant.scores["accuracy"][1].tolist() for standing in board.standings}

    def kill_a_busy_worker():
        while not (busy := [w for w in list(cluster.scheduler.workers.values()) if w.processing]):
            time.sleep(0.005)
        psutil.Process(busy[0].pid).kill()
        killed.append(busy[0].pid)

    data, killed = replace(random_table(0, rows=2000, missing=0.05), name="made"), []
    local = scores()
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        assert scores(scheduler=cluster.scheduler_address) == local
        killer = threading.Thread(target=kill_a_busy_worker, daemon=True)
        killer.start()
        assert scores(scheduler=cluster.scheduler_address) == local
    assert killed


def test_a_stopped_run_ends_on_the_cluster_too(dask_threads_may_stay, credit, monkeypatch):
    from distributed import LocalCluster

    started, ended = [], threading.Event()

    def endless(experiment, context):
        started.append(0)
        for _ in range(3000):
            if context.stopped:
                ended.set()
                break
            time.sleep(0.01)

    monkeypatch.setattr("workbench.engine.comparing.running.enter", endless)
    jobs = [Experiment(credit, Spec("oner"), engine.Split())]
    with LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        ((_, entrant),) = run_all(jobs, Context(), cluster.scheduler_address, unwanted=started)
        assert entrant.problem == "Stopped" and ended.wait(20)
