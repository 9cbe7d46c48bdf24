import fc from 'fast-check';
import { expect, it } from 'vitest';
import { supNorm } from './arrays.js';
import { inScratch, zeros } from './memory.js';

const lengths = fc.array(fc.oneof(fc.nat(50), fc.nat(5000), fc.constant(1_500_000)), { maxLength: 8 });

/** New arrays, which must start at zero, each filled with a mark of its own. */
function marked(sizes, from) {
  return sizes.map((length, j) => {
    const array = zeros(length);
    expect([array.length, supNorm(array)]).toEqual([length, 0]);
    return { array: array.fill(from + j), mark: from + j };
  });
}

const isIntact = ({ array, mark }) => array.every((x) => x === mark);

it('gives zeroed arrays that never overlap, inside scratch work and around it', () => {
  const property = fc.property(lengths, lengths, lengths, lengths, (before, outer, inner, after) => {
    const lasting = marked(before, 100);
    inScratch(() => {
      const arrays = [...marked(outer, 200), ...inScratch(() => marked(inner, 300)), ...marked(inner, 400)];
      expect(arrays.every(isIntact)).toBe(true);
    });
    lasting.push(...marked(after, 500));
    inScratch(() => marked(outer, 600));
    expect(lasting.every(isIntact)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

it('reuses the scratch, wiped, even after a failure', () => {
  let abandoned;
  const fail = () => {
    abandoned = zeros(3).fill(1);
    throw new Error('given up');
  };
  expect(() => inScratch(fail)).toThrow('given up');
  expect(inScratch(() => [zeros(3).buffer === abandoned.buffer, supNorm(abandoned)])).toEqual([true, 0]);
});
