/** Numbered arrays that are overwritten with each use, so that a step need not allocate them. None may be part of a result. */
export class Workspace {
  private readonly buffers: ArrayBuffer[] = [];

  /** Holds whatever was last written to that slot. */
  array(slot: number, length: number): Float64Array {
    while (this.buffers.length <= slot) this.buffers.push(new ArrayBuffer(0));
    const bytes = length * Float64Array.BYTES_PER_ELEMENT;
    if (this.buffers[slot].byteLength < bytes) this.buffers[slot] = new ArrayBuffer(2 * bytes);
    return new Float64Array(this.buffers[slot], 0, length);
  }
}
