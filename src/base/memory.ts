// Allocating a typed array costs as much as filling it, so arrays are cut from a shared buffer.

/** Small, since one array that lives long keeps its whole pool alive. */
const POOL_LENGTH = 1 << 12;
/** 32 MB, which holds all the arrays of nearly every random case. */
const SCRATCH_LENGTH = 1 << 22;

/** The buffer is zero from `used` up to `ready`. */
let buffer = new ArrayBuffer(0);
let used = 0;
let ready = 0;
let scratch: Float64Array<ArrayBuffer> | undefined;
let isScratchTaken = false;

/** A new zeroed array. */
export function zeros(length: number): Float64Array {
  if (used + length > ready) return withMoreRoom(length);
  used += length;
  return new Float64Array(buffer, 8 * (used - length), length);
}

/** The scratch is wiped a little at a time, just ahead of its use. */
function withMoreRoom(length: number): Float64Array {
  const end = used + length + POOL_LENGTH;
  if (buffer === scratch?.buffer && end <= SCRATCH_LENGTH) {
    scratch.fill(0, ready, end);
    ready = end;
  } else if (length > POOL_LENGTH / 4) return new Float64Array(length);
  else [buffer, used, ready] = [new ArrayBuffer(8 * POOL_LENGTH), 0, POOL_LENGTH];
  return zeros(length);
}

/**
 * Does some work whose arrays are reused afterwards, which spares the collector's threads. So none may outlive it:
 * neither in its result, nor remembered on an object that was made before it.
 */
export function inScratch<T>(work: () => T): T {
  if (isScratchTaken) return work();
  scratch ??= new Float64Array(SCRATCH_LENGTH);
  [buffer, used, ready, isScratchTaken] = [scratch.buffer, 0, 0, true];
  try {
    return work();
  } finally {
    [buffer, used, ready, isScratchTaken] = [new ArrayBuffer(0), 0, 0, false];
  }
}
