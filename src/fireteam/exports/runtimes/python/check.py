"""Checks that this copy decides as the simulator did: python check.py [NAME]"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path

_FOLDER = Path(__file__).absolute().parent
# Each decision is tried as it is, and in a game with other units whose y points up.
_FRAMES = ((1.0, 1.0), (1.0 / 32.0, -1.0))


def main(name: str = "tactics") -> int:
    sys.modules["exported"] = module_from_spec(ModuleSpec("exported", None, is_package=True))
    sys.modules["exported"].__path__ = [str(_FOLDER)]  # Whatever the folder is called.
    row, agents = import_module("exported.check_row").Row, import_module(f"exported.{name}").AGENTS
    path = _FOLDER / ("vectors.txt" if name == "tactics" else f"{name}.vectors.txt")
    header, fields, *lines = path.read_text(encoding="utf-8").splitlines()
    agreed = 0
    for number, line in enumerate(lines, start=3):
        if all(row(agents, fields, line, *frame).agrees() for frame in _FRAMES):
            agreed += 1
        else:
            print(f"line {number}: another decision")
    expected = int(header.split()[-1])
    print(f"{agreed} of {expected} decisions agree")
    return 0 if agreed == expected else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
