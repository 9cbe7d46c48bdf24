import fc from 'fast-check';
import { expect, it } from 'vitest';
import { axesOf, sizeOf } from '../grid/axis.js';
import { GaussianKernel } from '../step/gaussian.js';
import { Gridding, writeCentres } from '../step/gridding.js';
import { Blocks } from './blocks.js';

const CUT = 1e-20;

it.each([[[40]], [[23, 31]], [[9, 11, 10]]])(
  'gives the chain that whole steps give, on %j nodes',
  (counts) => {
    const axes = axesOf(counts.map((count) => ({ first: -1, spacing: 0.5, count })));
    const nodes = new Float64Array(sizeOf(axes)).map((_, i) => i);
    const points = axes.map(({ stride, count }) =>
      nodes.map((i) => (Math.floor(i / stride) % count) / 2 - 1),
    );
    const kernels = counts.map((count, axis) => new GaussianKernel(1 + axis / 2, CUT, count));
    const [blocks, gridding] = [new Blocks(axes, nodes.length, counts), new Gridding(axes, kernels)];

    const property = fc.property(fc.integer({ min: 1, max: 99 }), fc.nat(30), (wave, push) => {
      const shares = blocks.sharesOf(nodes.map((i) => Math.exp(30 * Math.sin(wave * i) - 30)));
      const drift = axes.map((_, axis) => nodes.map((i) => push * Math.cos(wave * i + axis)));
      const centres = axes.map((line, axis) => writeCentres(points[axis], drift[axis], 0.1, line));
      const band = blocks.chain(shares, centres, kernels);
      const misses = blocks.nodes.filter((_, block) => {
        const { mass } = gridding.apply({
          centres,
          mass: shares.map((m, i) => (blocks.blockOf[i] === block) * m),
        });
        const landed = blocks.nodes.map((own) => own.reduce((total, i) => total + mass[i], 0));
        return landed.some(
          (chance, to) =>
            !(Math.abs(band.rates[band.row(block) + to] - chance) <= 1e-12 * chance + 100 * CUT),
        );
      });
      expect(misses).toHaveLength(0);
    });
    fc.assert(property, { seed: 1, numRuns: 8 });
  },
);
