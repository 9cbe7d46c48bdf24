#!/usr/bin/env python3
"""What a researcher would write instead of this project: WPG on a grid, in NumPy or Numba.

    baseline.py PROBLEM.yaml --eta 0.02 --steps 300 --half 7 --points 128 [--numba]

Runs on the given grid and again on a finer, wider one, since only that tells its error. Prints
JSON: the final V^{pi_k}, the two runs' difference, and their seconds together (parsing, tabulation
and compilation left out).

NumPy applies the dense Gaussian kernel of update (16); Numba applies it
banded, with two exponentials a node. Both need a grid spacing below about sqrt(2 tau eta) / 1.1.
One or two action coordinates. Needs numpy, pyyaml and, for --numba, numba.
"""
import argparse
import json
import time

import numpy as np
from problem import Problem


def run_numpy(axis, a, r, p, mass, gamma, tau, eta, steps):
    log_cell = len(a) * np.log(axis[1] - axis[0])
    for k in range(steps + 1):
        reward = (mass * (r[:, 0] - tau * (np.log(mass + 1e-300) - log_cell))).sum(1)
        v = np.linalg.solve(np.eye(len(mass)) - gamma * (p[:, :, 0] @ mass[:, :, None])[..., 0], reward)
        if k == steps:
            return v
        moved = a + eta * (r[:, 1:] + gamma * np.einsum("j,ijdn->idn", v, p[:, :, 1:]))
        kernel = np.exp(np.maximum((axis[:, None] - moved[:, :, None]) ** 2 / (-4 * tau * eta), -80))
        if len(a) == 1:
            mass = (kernel[:, 0] @ mass[:, :, None])[..., 0]
        else:
            mass = ((kernel[:, 0] * mass[:, None]) @ kernel[:, 1].transpose(0, 2, 1)).reshape(len(mass), -1)
        mass /= mass.sum(1, keepdims=True)


def run_banded(axis, a, r, p, mass, gamma, tau, eta, steps):
    (states, nodes), d, n, h, var = mass.shape, len(a), len(axis), axis[1] - axis[0], 2 * tau * eta
    w = int(7.5 * np.sqrt(var) / h) + 1
    bell = np.exp(-((np.arange(w + 1) * h) ** 2) / (2 * var))
    mass, taps, at = mass.copy(), np.empty((2, 2 * w + 1)), np.zeros(2, np.int64)
    out = np.empty((n + 2 * w if d == 2 else 1, n + 2 * w))
    for k in range(steps + 1):
        matrix, reward = np.eye(states), np.zeros(states)
        for s in range(states):
            for i in range(nodes):
                if mass[s, i] > 1e-19:
                    reward[s] += mass[s, i] * (r[s, 0, i] - tau * (np.log(mass[s, i]) - d * np.log(h)))
            for t in range(states):
                total = 0.0
                for i in range(nodes):
                    total += mass[s, i] * p[s, t, 0, i]
                matrix[s, t] -= gamma * total
        v = np.linalg.solve(matrix, reward)
        if k == steps:
            break
        for s in range(states):
            drift = r[s, 1:].copy()
            for t in range(states):
                for c in range(d):
                    for i in range(nodes):
                        drift[c, i] += gamma * v[t] * p[s, t, 1 + c, i]
            out[:] = 0
            for i in range(nodes):
                if mass[s, i] <= 1e-19:
                    continue
                for c in range(d):
                    y = a[c, i] + eta * drift[c, i] - axis[0]
                    at[c] = min(max(int(y / h + 0.5), 0), n - 1)
                    off = y - at[c] * h
                    up = down = taps[c, w] = np.exp(-off * off / (2 * var))
                    ratio = np.exp(off * h / var)
                    inverse = 1 / ratio
                    for j in range(1, w + 1):
                        up *= ratio
                        down *= inverse
                        taps[c, w + j], taps[c, w - j] = up * bell[j], down * bell[j]
                for j in range(2 * w + 1 if d == 2 else 1):
                    weight = mass[s, i] * (taps[0, j] if d == 2 else 1.0)
                    row = out[at[0] + j if d == 2 else 0, at[d - 1] :]
                    for m in range(2 * w + 1):
                        row[m] += weight * taps[d - 1, m]
            inner = (out[w:-w, w:-w] if d == 2 else out[:, w:-w]).copy().ravel()
            mass[s] = inner / inner.sum()
    return v


def main():
    cli = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    cli.add_argument("problem")
    for name, kind in (("eta", float), ("steps", int), ("half", float), ("points", int)):
        cli.add_argument(f"--{name}", type=kind, required=True)
    cli.add_argument("--seconds", type=float, default=0, help="repeat for about this long, and report the best time")
    cli.add_argument("--numba", action="store_true")
    args = cli.parse_args()
    run = run_numpy
    if args.numba:
        import numba

        run = numba.njit(run_banded, fastmath=True)
    values, seconds = [], 0.0
    for half, points in ((args.half, args.points), (1.1 * args.half, round(1.4 * args.points))):
        m = Problem(args.problem, half, points)
        penalty = m.beta * np.vstack([(m.a**2).sum(0) / 2, m.a])
        inputs = (m.axis, m.a, m.r - penalty, m.p, m.initial, m.gamma, m.tau, args.eta)
        run(*inputs, 1)
        times = []
        while not times or sum(times) < args.seconds / 2:
            start, used = time.perf_counter(), time.process_time()
            value = run(*inputs, args.steps)
            times.append(min(time.perf_counter() - start, time.process_time() - used))
        values.append(value)
        seconds += min(times)
    print(json.dumps({"value": values[1].tolist(), "error": abs(values[1] - values[0]).max(), "seconds": seconds}))


if __name__ == "__main__":
    main()
