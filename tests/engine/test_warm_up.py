import subprocess
import sys

PROGRAM = """
from contextlib import suppress
import numpy as np
from workbench import engine
from workbench.engine import compiling
from workbench.engine.learners import LEARNERS
from workbench.engine.warm_up import warm_up

warm_up()
load = compiling._QuickCache.load_overload
compiling._QuickCache.load_overload = lambda self, *given: print(self._py_func.__name__) or load(self, *given)
credit, messages, diabetes = map(engine.load_sample, ("credit", "messages", "diabetes"))
for learner in LEARNERS:
    for table, steps in ((credit, []), (diabetes, []), (messages, ["words:most_words=30"])):
        with suppress(engine.InputError):
            engine.classify(table.take(np.arange(120)), learner.name, filters=steps, test=engine.Split())
engine.classify(credit.take(np.arange(70_000) % 690), test=engine.CrossValidation(2))
for method in ("info-gain", "chi-squared", "relieff", "cfs"):
    engine.rank(credit, method)
for step in ("discretize:method=mdl", "balance:method=smote"):
    engine.classify(credit, filters=[step])
"""


def test_no_first_train_waits_for_a_kernel():
    late = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (late.stderr, late.stdout.split()) == ("", [])
