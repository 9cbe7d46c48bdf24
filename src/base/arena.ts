/** In numbers. An array that outlives its neighbours keeps this many alive. */
const CHUNK = 1 << 12;
/** A longer array gets a buffer of its own. */
const LONGEST = CHUNK / 4;

/**
 * Cuts small arrays out of larger buffers, which takes a tenth of the time of giving each a buffer of its own.
 * No memory is handed out twice, so an array may be kept for as long as any other.
 */
export class Arena {
  private buffer?: ArrayBuffer;
  private free = 0;
  private readonly chunk: number;

  /** If it is known how many numbers will be asked for, no more are reserved. */
  constructor(expected = CHUNK) {
    this.chunk = Math.min(expected, CHUNK) | 0;
  }

  zeros(length: number): Float64Array {
    const { chunk } = this;
    if (length > chunk || length > LONGEST) return new Float64Array(length);
    if (!this.buffer || length > this.free) {
      this.buffer = new ArrayBuffer(chunk * Float64Array.BYTES_PER_ELEMENT);
      this.free = chunk;
    }
    this.free -= length;
    return new Float64Array(this.buffer, this.free * Float64Array.BYTES_PER_ELEMENT, length);
  }

  copy(x: Float64Array): Float64Array {
    const copy = this.zeros(x.length);
    copy.set(x);
    return copy;
  }

  /** The same numbers, where they keep no other arena's buffer alive. */
  readonly keep = (x: Float64Array): Float64Array => (x.length > LONGEST ? x : this.copy(x));
}
