import { Arena } from '../../base/arena.js';

/** One row of a transition matrix. A target may appear more than once; its shares add. */
export interface SparseRow {
  readonly targets: readonly number[];
  readonly probabilities: Float64Array;
  /** The row times a vector, if that is quicker than through the probabilities. The vector must never change. */
  meanOf?(x: Float64Array): number;
}

/** P x. */
export function applyRows(rows: readonly SparseRow[], x: Float64Array, arena = new Arena(0)): Float64Array {
  const result = arena.zeros(rows.length);
  let snapshot: Float64Array | undefined;
  for (let s = 0; s < rows.length; s++) {
    const row = rows[s];
    result[s] = row.meanOf ? row.meanOf((snapshot ??= arena.copy(x))) : gatherMean(row, x);
  }
  return result;
}

function gatherMean({ targets, probabilities }: SparseRow, x: Float64Array): number {
  let mean = 0;
  for (let j = 0; j < targets.length; j++) mean += probabilities[j] * x[targets[j]];
  return mean;
}

/**
 * Approximately inverts I - gamma P, in place, by elimination that creates no new entries. That is exact for a band,
 * and needs no pivoting since the matrix is diagonally dominant.
 */
export function incompleteLu(rows: readonly SparseRow[], gamma: number): (x: Float64Array) => Float64Array {
  const size = rows.length;
  const patterns = rows.map(({ targets }, s) => withoutRepeats(new Int32Array([s, ...targets]).sort()));
  // Row s lies from starts[s] to starts[s + 1], with its diagonal entry at diagonals[s].
  const [starts, diagonals] = [new Int32Array(size + 1), new Int32Array(size)];
  patterns.forEach((pattern, s) => (starts[s + 1] = starts[s] + pattern.length));
  const [columns, entries, work] = [
    new Int32Array(starts[size]),
    new Float64Array(starts[size]),
    new Float64Array(size),
  ];
  rows.forEach(({ targets, probabilities }, s) => {
    columns.set(patterns[s], starts[s]);
    diagonals[s] = starts[s] + patterns[s].indexOf(s);
    for (let i = starts[s]; i < starts[s + 1]; i++) work[columns[i]] = columns[i] === s ? 1 : 0;
    for (let j = 0; j < targets.length; j++) work[targets[j]] -= gamma * probabilities[j];
    for (let i = starts[s]; i < diagonals[s]; i++) {
      const pivot = columns[i];
      const factor = (work[pivot] /= entries[diagonals[pivot]]);
      for (let j = diagonals[pivot] + 1; j < starts[pivot + 1]; j++) work[columns[j]] -= factor * entries[j];
    }
    for (let i = starts[s]; i < starts[s + 1]; i++) entries[i] = work[columns[i]];
  });
  return (x) => {
    for (let s = 0; s < size; s++) {
      let total = x[s];
      for (let i = starts[s], end = diagonals[s]; i < end; i++) total -= entries[i] * x[columns[i]];
      x[s] = total;
    }
    for (let s = size - 1; s >= 0; s--) {
      let total = x[s];
      for (let i = starts[s + 1] - 1, end = diagonals[s]; i > end; i--) total -= entries[i] * x[columns[i]];
      x[s] = total / entries[diagonals[s]];
    }
    return x;
  };
}

function withoutRepeats(sorted: Int32Array): Int32Array {
  let count = 1;
  for (let i = 1; i < sorted.length; i++) if (sorted[i] !== sorted[i - 1]) sorted[count++] = sorted[i];
  return sorted.subarray(0, count);
}
