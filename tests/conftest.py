import os
import threading

import pytest

from workbench.engine import threads

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture
def write(tmp_path):
    """Write a file for this test, and return its path."""

    def write_file(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture(scope="session")
def credit():
    from workbench import engine

    return engine.load_sample("credit")


@pytest.fixture(autouse=True)
def no_leaked_threads():
    before = set(threading.enumerate())
    yield before
    # Kept threads end now, unless they are still at work.
    kept = threads._pool(os.getpid())
    threads._pool.cache_clear()
    kept.shutdown(wait=False)
    leaked = [
        thread for thread in set(threading.enumerate()) - before if not isinstance(thread, threading._DummyThread)
    ]
    for thread in leaked:
        thread.join(5)
    assert not [thread for thread in leaked if thread.is_alive()]
