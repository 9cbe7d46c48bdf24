"""Serves a Python implementation to `wpg conform` over JSON lines: python wpg_conform.py FILE."""

import ast
import faulthandler
import functools
import importlib.machinery
import importlib.util
import inspect
import json
import os
import signal
import sys
import traceback
from pathlib import Path

import numpy as np


def take_standard_streams():
    """Keeps them for the protocol. What the implementation prints, even from C, goes to standard error."""
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def locate(path):
    """The folder from which Python would import the file, and the parts of its dotted name."""
    # A package need not have an __init__.py, but then the file's relative imports show how deep it lies.
    tree = ast.parse(path.read_bytes(), str(path))
    depth = max((node.level for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)), default=0)
    root, packages = path.parent, []
    while root.name and (len(packages) < depth or (root / "__init__.py").is_file()) and "." not in root.name:
        root, packages = root.parent, [root.name, *packages]
    return root, packages if path.stem == "__init__" and packages else [*packages, path.stem]


def load(path):
    """Imports the file under its own name, which pickle, spawned workers and Numba's cache look up later."""
    root, parts = locate(path)
    name = ".".join(parts)
    sys.argv = [str(path)]
    sys.path[:1] = [str(root), os.getcwd()]
    sys.path.append(str(path.parent))
    sys.dont_write_bytecode = True
    if len(parts) > 1:
        importlib.import_module(".".join(parts[:-1]))
    if getattr(sys.modules.get(name), "__file__", None) == str(path):
        return sys.modules[name]
    # By path, since a search by name would miss IMPL.PY, and would find another module for signal.py.
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    module = importlib.util.module_from_spec(importlib.util.spec_from_file_location(name, path, loader=loader))
    sys.modules.setdefault(name, module)
    loader.exec_module(module)
    if len(parts) > 1:
        setattr(sys.modules[".".join(parts[:-1])], parts[-1], module)
    return module


def critic_names(module):
    """Functions, compiled or not. A network or a class is callable too, but is not meant as a hook."""
    return [
        name
        for name, value in vars(module).items()
        if name.startswith("critic")
        and (inspect.isroutine(value) or isinstance(value, functools.partial) or hasattr(value, "__wrapped__"))
    ]


@functools.lru_cache(maxsize=None)  # The same Q is the same function, so a jitted step is compiled once for it.
def gradient_function(pull, beta, bend):
    """Uses arithmetic alone, so it takes other libraries' arrays too, and JAX can trace it."""

    def grad_q(actions):
        a = actions if hasattr(actions, "shape") else np.asarray(actions, dtype=float)
        u = a.sum(-1)[..., None]
        return pull - beta * a + bend / (1 + u * u)

    return grad_q


def to_argument(name, value):
    if name == "grad_q":
        return gradient_function(**{key: float(number) for key, number in value.items()})
    return np.array(value, dtype=float) if isinstance(value, list) else float(value)


def to_json(result):
    if result is None:
        return None
    array = np.asarray(result.tolist() if hasattr(result, "tolist") else result, dtype=float)
    return np.where(np.isfinite(array), array, None).tolist()


def answer(module, call, args):
    if call == "critic_names":
        return {"result": critic_names(module)}
    if not callable(getattr(module, call, None)):
        return {"missing": True}
    try:
        result = getattr(module, call)(*(to_argument(name, value) for name, value in args.items()))
        return {"result": to_json(result)}
    except Exception as error:
        return {"error": "".join(traceback.format_exception(type(error), error, error.__traceback__.tb_next))}


def main():
    requests, replies = take_standard_streams()
    # A segmentation fault, or a hang that ends in SIGTERM, still leaves a traceback.
    faulthandler.enable()
    if hasattr(faulthandler, "register"):
        faulthandler.register(signal.SIGTERM, chain=True)
    module = load(Path(os.path.abspath(sys.argv[1])))
    for line in requests:
        print(json.dumps(answer(module, **json.loads(line))), file=replies, flush=True)


if __name__ == "__main__":
    main()
