// Allocating a typed array costs as much as filling it, so arrays are cut from a shared buffer.

/** Small, since one array that lives long keeps its whole pool alive. */
const POOL_LENGTH = 1 << 12;
/** 32 MB, which holds all the arrays of nearly every random case. */
const SCRATCH_LENGTH = 1 << 22;

let buffer = new ArrayBuffer(0);
let used = 0;
let capacity = 0;
let scratch: Float64Array<ArrayBuffer> | undefined;
let isScratchTaken = false;

/** A new zeroed array. */
export function zeros(length: number): Float64Array {
  if (used + length > capacity) return pastTheBuffer(length);
  used += length;
  return new Float64Array(buffer, 8 * (used - length), length);
}

function pastTheBuffer(length: number): Float64Array {
  if (length > POOL_LENGTH / 4) return new Float64Array(length);
  [buffer, used, capacity] = [new ArrayBuffer(8 * POOL_LENGTH), 0, POOL_LENGTH];
  return zeros(length);
}

/**
 * Does some work whose arrays are reused afterwards, which spares the collector's threads. So none may outlive it:
 * neither in its result, nor remembered on an object that was made before it.
 */
export function inScratch<T>(work: () => T): T {
  if (isScratchTaken) return work();
  scratch ??= new Float64Array(SCRATCH_LENGTH);
  [buffer, used, capacity, isScratchTaken] = [scratch.buffer, 0, SCRATCH_LENGTH, true];
  try {
    return work();
  } finally {
    scratch.fill(0, 0, buffer === scratch.buffer ? used : SCRATCH_LENGTH);
    [buffer, used, capacity, isScratchTaken] = [new ArrayBuffer(0), 0, 0, false];
  }
}
