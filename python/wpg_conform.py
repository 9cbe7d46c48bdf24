"""Serves a Python implementation to `wpg conform` over JSON lines: python wpg_conform.py FILE."""

import faulthandler
import importlib.machinery
import importlib.util
import json
import os
import signal
import sys
import traceback

import numpy as np


def take_standard_streams():
    """Keeps them for the protocol. What the implementation prints, even from C, goes to standard error."""
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def load(path):
    """Imports the file as a module, so that its `__main__` block does not run."""
    sys.argv = [path]
    sys.path[:1] = [os.path.dirname(path), os.getcwd()]
    sys.dont_write_bytecode = True
    loader = importlib.machinery.SourceFileLoader("implementation_under_test", path)
    spec = importlib.util.spec_from_file_location(loader.name, path, loader=loader)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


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
    module = load(os.path.abspath(sys.argv[1]))
    for line in requests:
        print(json.dumps(answer(module, **json.loads(line))), file=replies, flush=True)


if __name__ == "__main__":
    main()
