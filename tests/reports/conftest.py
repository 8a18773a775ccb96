from dataclasses import replace

import numpy as np
import pytest

from tests.tables import table

AWKWARD = ["<b>x</b>", "$a$", "=1+1", "'; --", 'say "hi"', "back\\slash\\", "two\r\nlines", '"""', "{0} */ é"]


@pytest.fixture
def awkward():
    """A table in which every name and value could be taken for markup or code, and a tree needs every column."""
    codes = np.random.default_rng(0).integers(3, size=(len(AWKWARD) - 1, 400))
    columns = {name: [AWKWARD[(i + code) % len(AWKWARD)] for code in codes[i]] for i, name in enumerate(AWKWARD[:-1])}
    columns[AWKWARD[-1]] = [AWKWARD[total % len(AWKWARD)] for total in codes.sum(axis=0)]
    return replace(table(**columns), name="<i>t</i> coding: x\n'; --\"")
