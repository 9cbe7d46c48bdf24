// How often `conform` accuses a correct step: node bench/conform-alarms.mjs [RUNS] [LEVEL], after a build.
import { argv, stdout } from 'node:process';
import { conform } from '../dist/index.js';
import { RIGHT } from '../fixtures/implementations/catalogue.mjs';

const [runs = 2000, level = 0.01] = argv.slice(2).map(Number);
const kinds = ['float64', 'float32'];
const alarms = { float64: 0, float32: 0 };
for (let seed = 0; seed < runs; seed++) {
  const kind = kinds[seed % kinds.length];
  const { verdict } = await conform({ step: RIGHT[kind](seed) }, { level, seed });
  if (verdict !== 'conforms') alarms[kind]++;
}
stdout.write(`alarms in ${runs} runs at level ${level}: ${JSON.stringify(alarms)}\n`);
