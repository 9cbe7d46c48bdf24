import type { Axis } from '../grid/axis.js';
import { Band } from '../linear/band.js';
import { type GaussianKernel, BATCH } from '../step/gaussian.js';

/** The products that the direct solver may take, by the number of axes. With one axis it is exact, and so worth more. */
const MOST_PRODUCTS = [0, 1e9, 350 ** 3, 512 ** 3];

/** A grid's nodes, cut into cubes. */
export class Blocks {
  /** The nodes of each block, and the block of each node. */
  readonly nodes: readonly number[][];
  readonly blockOf: Int32Array;
  private readonly side: number = 1;

  /** A step takes mass at most `jumps` nodes along each axis. */
  constructor(
    private readonly axes: readonly Axis[],
    size: number,
    private readonly jumps: readonly number[],
  ) {
    const countBlocks = (): number => axes.reduce((total, axis) => total * this.slabsAlong(axis), 1);
    const width = (): number => (axes.length === 1 ? this.reach : countBlocks());
    while (countBlocks() * width() ** 2 > MOST_PRODUCTS[axes.length]) this.side++;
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

  /** By how much a step can change the index of a block. */
  get reach(): number {
    const slabs = this.axes.map((axis) => this.slabsAlong(axis));
    return slabs.reduce(
      (reach, count, axis) => reach * count + Math.min(count - 1, Math.ceil(this.jumps[axis] / this.side)),
      0,
    );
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
  chain(shares: Float64Array, centres: readonly Float64Array[], kernels: readonly GaussianKernel[]): Band {
    const { axes, side } = this;
    const band = new Band(this.nodes.length, this.reach | 0);
    const { rates } = band;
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
      const [sums, own] = [slabs[axis], taps[axis]];
      for (let slab = lowest[axis], node = from; node < to; slab++) {
        let total = 0;
        for (const end = Math.min(to, (slab + 1) * side); node < end; node++)
          total += own[BATCH * (node - first)];
        sums[slab] = total;
      }
      return true;
    }

    function addProduct(row: number, weight: number, axis: number, outer: number): void {
      const sums = slabs[axis];
      for (
        let slab = lowest[axis], block = outer * sums.length + slab;
        slab <= highest[axis];
        slab++, block++
      ) {
        if (axis === axes.length - 1) rates[row + block] += weight * sums[slab];
        else addProduct(row, weight * sums[slab], axis + 1, block);
      }
    }

    this.blockOf.forEach((block, i) => {
      if (axes.every((_, axis) => sumOverSlabs(i, axis))) addProduct(band.row(block), shares[i], 0, 0);
    });
    return band;
  }

  private slabsAlong({ count }: Axis): number {
    return Math.ceil(count / this.side);
  }
}
