"""Input just past each limit that the manual states. Run in an empty folder, this prints what became of each.

A case makes its input and returns the call to refuse. Only that call runs under the caps.
"""

import json
import signal
import struct
import time
import zipfile
import zlib
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import psutil
import pyarrow as pa

from workbench import engine
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset, Words

MOST_MEGABYTES, MOST_CPU_SECONDS = 400, 3
# The words that each case's refusal must have, and the case.
CASES = {}


def refused_with(words):
    def add(case):
        CASES[case.__name__] = words, case
        return case

    return add


def loading(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return partial(engine.load, name)


def table(rows, classes=2, inputs=1):
    """However long or wide, it takes little memory, as its inputs are one array."""
    attributes = [Attribute(f"x{i}", Kind.NUMERIC) for i in range(inputs)]
    target = Attribute("kind", Kind.NOMINAL, tuple(map(str, range(classes))))
    columns = [np.arange(rows, dtype=float)] * inputs + [np.arange(rows, dtype=np.int32) % classes]
    return replace(Dataset.of("made", [*attributes, target], columns), class_index=inputs)


def names(count):
    return [f"c{i}" for i in range(count)]


@refused_with("4 GB")
def bytes_in_a_file():
    with Path("vast.csv").open("wb") as file:
        file.write(b"a,b\n1,2\n")
        file.truncate(4 * 2**30 + 1)
    return partial(engine.load, "vast.csv")


@refused_with("4 GB")
def bytes_in_a_workbook():
    engine.save(table(5), "small.xlsx")
    with zipfile.ZipFile("small.xlsx") as small, zipfile.ZipFile("vast.xlsx", "w") as vast:
        for name in small.namelist():
            vast.writestr(name, small.read(name))
            if "worksheets/" in name:
                vast.getinfo(name).file_size = 4 * 2**30 + 1
    return partial(engine.load, "vast.xlsx")


@refused_with("100,000")
def columns_of_csv():
    return loading("wide.csv", ",".join(names(100_001)) + ("\n" + ",".join("1" * 100_001)) * 3)


@refused_with("100,000")
def columns_of_arff():
    declared = "".join(f"@attribute {name} numeric\n" for name in names(100_001))
    return loading("wide.arff", f"@relation wide\n{declared}@data\n{{0 1}}\n")


@refused_with("100,000")
def columns_of_json():
    return loading("wide.json", json.dumps([dict.fromkeys(names(100_001), 1)] * 2))


@refused_with("100,000")
def columns_of_pasted_cells():
    return partial(engine.load_text, "\t".join(names(100_001)) + ("\n" + "\t".join("1" * 100_001)) * 3)


@refused_with("64")
def depth_of_json():
    return loading("deep.json", "[" + '{"a":' * 65 + "1" + "}" * 65 + "]")


@refused_with("64")
def depth_of_json_beyond_the_stack():
    return loading("deeper.json", "[" + '{"a":' * 200_000 + "1" + "}" * 200_000 + "]")


@refused_with("GB of memory")
def zeros_of_sparse_rows():
    declared = "".join(f"@attribute {name} numeric\n" for name in names(50_000))
    return loading("sparse.arff", f"@relation sparse\n{declared}@data\n" + "{0 1}\n" * 1_000_000)


@refused_with("80,000,000 pixels")
def pixels_of_a_picture():
    def chunk(kind, content):
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    Path("pictures/a").mkdir(parents=True)
    heading = chunk(b"IHDR", struct.pack(">IIBBBBB", 10_000, 8001, 8, 6, 0, 0, 0))
    Path("pictures/a/vast.png").write_bytes(b"\x89PNG\r\n\x1a\n" + heading + chunk(b"IDAT", b"") + chunk(b"IEND", b""))
    return partial(engine.load, "pictures")


@refused_with("over 10 files")
def files_in_a_folder():
    """A million real ones would take minutes to make."""
    from workbench.engine.data.reading import folders

    assert folders._MOST_FILES == 1_000_000
    folders._MOST_FILES = 10
    Path("texts/a").mkdir(parents=True)
    for name in names(11):
        Path(f"texts/a/{name}.txt").touch()
    return partial(engine.load, "texts")


@refused_with("2,000")
def classes():
    return partial(engine.classify, table(200_000, classes=2001))


@refused_with("300")
def classes_of_an_svm():
    return partial(engine.classify, table(200_000, classes=301), "svm")


@refused_with("50,000,000")
def weights_of_a_network():
    return partial(engine.classify, table(2000, inputs=60_000), "mlp:units=1000")


@refused_with("50,000,000")
def weights_of_logistic_regression():
    return partial(engine.classify, table(4000, classes=2000, inputs=25_020), "logistic")


@refused_with("67,108,863")
def rows_of_a_tree():
    rows, short = 2**26, table(2)
    columns = (np.broadcast_to(0.0, rows), np.tile(np.arange(2, dtype=np.int32), rows // 2))
    long = replace(short, columns=columns, weights=np.broadcast_to(1.0, rows), row_numbers=np.broadcast_to(1, rows))
    return partial(engine.classify, long, test=engine.Split(70))


@refused_with("100,000")
def models_of_a_run():
    return partial(engine.classify, table(100_001), test=engine.LeaveOneOut())


@refused_with("50,000,000")
def predictions_of_a_run():
    return partial(engine.classify, table(500_001), test=engine.CrossValidation(2, repeats=100))


@refused_with("1000")
def budget_of_a_search():
    return lambda: engine.classify(table(100), tuning=engine.Tuning(budget=1001))


@refused_with("10000")
def range_of_an_option():
    return partial(engine.classify, table(100), "j48:max_depth=10001")


@refused_with("20,000")
def length_of_a_formula():
    return partial(engine.classify, table(100), filters=[f"keep-rows:condition=x0 > {'0' * 20_000}"])


@refused_with("50")
def depth_of_a_formula():
    return partial(engine.classify, table(100), filters=[f"keep-rows:condition={'(' * 5000}x0 > 0{')' * 5000}"])


@refused_with("100,000")
def labels_of_a_retyped_attribute():
    return partial(engine.classify, table(100_001), filters=["retype:attributes=x0,to=nominal"])


@refused_with("10,000")
def size_of_principal_components():
    return partial(engine.classify, table(12_000, inputs=10_001), filters=["pca"])


@refused_with("1,048,575")
def rows_of_a_sheet():
    return partial(engine.save, table(1_048_576, inputs=100), "long.xlsx")


@refused_with("16,384")
def columns_of_a_sheet():
    return partial(engine.save, table(10_000, inputs=16_384), "wide.xlsx")


@refused_with("32,767")
def characters_in_a_cell():
    data = Dataset.of("made", [Attribute("text", Kind.TEXT)], [pa.array(["a"] * 1_000_000 + ["a" * 32_768])])
    return partial(engine.save, data, "wordy.xlsx")


@refused_with("500,000,000")
def cells_filled_by_words():
    from scipy.sparse import csr_array

    words = Words(tuple(Attribute(name, Kind.NUMERIC) for name in names(5001)), csr_array((100_000, 5001)))
    return partial(engine.save, replace(table(100_000), words=words), "words.csv")


@refused_with("20,000")
def nodes_of_a_drawing():
    from PySide6.QtGui import QGuiApplication

    from benchmarks.made_trees import fan, made_tree
    from workbench.drawing.tree_files import TreeExport

    application = QGuiApplication([])
    export = TreeExport(made_tree(fan(10_000)), every_node=True)
    return lambda: application and export.save("tree.svg")


class TookTooLong(BaseException):
    pass


@contextmanager
def soft_limit(name, most):
    import resource

    kind = getattr(resource, name)
    earlier = resource.getrlimit(kind)
    resource.setrlimit(kind, (most, earlier[1]))
    try:
        yield
    finally:
        resource.setrlimit(kind, earlier)


def memory_capped(megabytes):
    """On top of what the process has already."""
    return soft_limit("RLIMIT_DATA", psutil.Process().memory_info().data + megabytes * 2**20)


def time_capped(seconds):
    def interrupt(*_):
        raise TookTooLong

    signal.signal(signal.SIGXCPU, interrupt)
    return soft_limit("RLIMIT_CPU", round(time.process_time()) + seconds)


def outcome(case):
    try:
        call = case()
        with memory_capped(MOST_MEGABYTES), time_capped(MOST_CPU_SECONDS):
            call()
    except (Exception, TookTooLong) as error:
        return ("Refused" if isinstance(error, engine.InputError) else type(error).__name__), str(error)
    return "Accepted", ""


if __name__ == "__main__":
    # Loading libraries, compiling and starting threads are no part of any refusal.
    for learner in ("j48", "logistic"):
        engine.classify(engine.load_sample("iris"), learner, test=engine.Split(70))
    for name, (_, case) in CASES.items():
        print(json.dumps([name, *outcome(case)]), flush=True)
