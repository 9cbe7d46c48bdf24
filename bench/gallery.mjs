// Writes the gallery in fixtures/counterexamples/ again, with `falsify` at its defaults. Build first.
import console from 'node:console';
import { falsify } from '../dist/index.js';
import { SIMPLE, VARIANTS } from './conjectures.mjs';

const GALLERY = [
  'value-rises',
  'monotone-value',
  'monotone-gap',
  'value-floor',
  'no-bias',
  'small-bias',
  'drift-product',
  'statewise-residual',
  'gap-full-rate',
  'kl-exact',
  'kl-no-square',
  'flow-rate',
  'first-gap',
];

for (const { id, claim, assume } of [...SIMPLE, ...VARIANTS].filter(({ id }) => GALLERY.includes(id))) {
  const { verdict, file } = falsify({ claim, assume }, { out: `fixtures/counterexamples/${id}.yaml` });
  console.log(verdict, file);
}
