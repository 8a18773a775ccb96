"""Damages models behind their checksums, and prints each damage that led a kernel to a fault.

Run it with NUMBA_DISABLE_JIT=1: kernels are then plain Python, which raises where compiled code would read past an end.
"""

import json
import sys
import traceback
import zipfile
from pathlib import Path

import numpy as np

from workbench.engine.context import Context
from workbench.engine.storage.values import unpack

_FAR = 120


def _array_damages(entry, arrays):
    for axis in range(len(entry["shape"])):
        for step in (-1, 1):
            shape = [size + step * (place == axis) for place, size in enumerate(entry["shape"])]
            yield f"axis {axis} {step:+}", entry | {"shape": shape}, arrays
    if entry["array"][1] == "i" and np.prod(entry["shape"]):
        for value, place in ((_FAR, 0), (_FAR, -1), (-_FAR, 0)):
            changed = arrays.copy()
            np.ndarray(entry["shape"], entry["array"], changed, entry["offset"]).flat[place] = value
            yield f"[{place}] = {value}", entry, changed


def damages(objects, arrays):
    """Each field of the learner's records changed in several ways: its name, the way, the objects and the arrays."""
    for place, entry in enumerate(objects):
        if not entry.get("record", "").startswith(("learners.", "trees.")):
            continue
        for field, value in entry["fields"].items():
            name, others = f"{entry['record']}.{field}", []
            if isinstance(value, dict) and "array" in objects[own := value.get("object", place)]:
                for way, changed, content in _array_damages(objects[own], arrays):
                    yield name, way, [*objects[:own], changed, *objects[own + 1 :]], content
            elif isinstance(value, list):
                others = [value[:-1], value + value[-1:]]
            elif type(value) is int:
                others = [0, -_FAR, _FAR]
            for way, other in enumerate(others):
                changed = entry | {"fields": entry["fields"] | {field: other}}
                yield name, way, [*objects[:place], changed, *objects[place + 1 :]], arrays


def faults(path):
    with zipfile.ZipFile(path) as archive:
        content = json.loads(archive.read("content.json"))
        arrays = np.frombuffer(archive.read("arrays.bin") + bytes(4096), np.uint8).copy()
    tried = set()
    for name, way, objects, changed in damages(content["objects"], arrays):
        if (name, way) not in tried:
            tried.add((name, way))
            try:
                model = unpack(objects, content["root"], changed)
                model.answers_to(model.check_columns, Context(threads=1))
            except Exception as error:
                if any("kernels" in Path(frame.filename).parts for frame in traceback.extract_tb(error.__traceback__)):
                    yield f"{path.name}: {name}, {way}: {error!r}"
    # Undamaged, it must get through, or the faults above could have gone unseen.
    model = unpack(content["objects"], content["root"], arrays)
    model.answers_to(model.check_columns, Context(threads=1))


if __name__ == "__main__":
    for model_file in sys.argv[1:]:
        for fault in faults(Path(model_file)):
            print(fault)
