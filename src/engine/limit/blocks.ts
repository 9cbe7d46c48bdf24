import type { Axis } from '../grid/axis.js';
import { type GaussianKernel, BATCH } from '../step/gaussian.js';

/** How many blocks go to the direct solver, by the number of axes. */
const MOST_BLOCKS = [1, 2000, 350, 512];

/** A grid's nodes, cut into cubes. */
export class Blocks {
  /** The nodes of each block, and the block of each node. */
  readonly nodes: readonly number[][];
  readonly blockOf: Int32Array;
  private readonly side: number = 1;

  constructor(
    private readonly axes: readonly Axis[],
    size: number,
  ) {
    const countBlocks = (): number => axes.reduce((total, axis) => total * this.slabsAlong(axis), 1);
    while (countBlocks() > MOST_BLOCKS[axes.length]) this.side++;
    this.nodes = Array.from({ length: countBlocks() }, () => []);
    this.blockOf = new Int32Array(size);
    for (let i = 0; i < size; i++) {
      let block = 0;
      for (const axis of axes)
        block =
          block * this.slabsAlong(axis) + Math.floor((Math.floor(i / axis.stride) % axis.count) / this.side);
      this.nodes[(this.blockOf[i] = block)].push(i);
    }
  }

  /** Each node's share of its block's mass. */
  sharesOf(mass: Float64Array): Float64Array {
    const [shares, totals] = [mass.map((m) => Math.max(m, 1e-300)), new Float64Array(this.nodes.length)];
    for (let i = 0; i < shares.length; i++) totals[this.blockOf[i]] += shares[i];
    for (let i = 0; i < shares.length; i++) shares[i] /= totals[this.blockOf[i]];
    return shares;
  }

  /**
   * The chances of going from block to block, when each node's share is spread around its `centres`. The kernel is a
   * product, so its taps are first added up over each slab, which is one block's range along an axis,
   * and only those sums are multiplied.
   */
  chain(
    shares: Float64Array,
    centres: readonly Float64Array[],
    kernels: readonly GaussianKernel[],
  ): Float64Array[] {
    const { axes, side } = this;
    const taps = kernels.map(({ longest }) => new Float64Array(BATCH * longest));
    const slabs = axes.map((axis) => new Float64Array(this.slabsAlong(axis)));
    const [lowest, highest, reaches] = [0, 1, 2].map(() => new Int32Array(axes.length));

    /** False if the node is thrown off the grid, or too light to matter. */
    function sumOverSlabs(i: number, axis: number): boolean {
      const kernel = kernels[axis];
      if (shares[i] < kernel.least || !kernel.locate(centres[axis], i, 0)) return false;
      kernel.writeTaps(
        centres[axis],
        i,
        0,
        (reaches[axis] = kernel.reach(shares[i], reaches[axis])),
        taps[axis],
      );
      const first = kernel.first - kernel.radius;
      const [from, to] = [Math.max(0, first), Math.min(axes[axis].count, first + kernel.length)];
      lowest[axis] = from / side;
      highest[axis] = (to - 1) / side;
      const sums = slabs[axis].fill(0, lowest[axis], highest[axis] + 1);
      for (let node = from; node < to; node++) sums[(node / side) | 0] += taps[axis][BATCH * (node - first)];
      return true;
    }

    function addProduct(row: Float64Array, weight: number, axis: number, outer: number): void {
      const sums = slabs[axis];
      for (
        let slab = lowest[axis], block = outer * sums.length + slab;
        slab <= highest[axis];
        slab++, block++
      ) {
        if (axis === axes.length - 1) row[block] += weight * sums[slab];
        else addProduct(row, weight * sums[slab], axis + 1, block);
      }
    }

    return this.nodes.map((nodes) => {
      const row = new Float64Array(this.nodes.length);
      for (const i of nodes)
        if (axes.every((_, axis) => sumOverSlabs(i, axis))) addProduct(row, shares[i], 0, 0);
      return row;
    });
  }

  private slabsAlong({ count }: Axis): number {
    return Math.ceil(count / this.side);
  }
}
