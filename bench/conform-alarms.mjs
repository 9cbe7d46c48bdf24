// How often `conform` accuses a correct step: node bench/conform-alarms.mjs [RUNS] [LEVEL], after a build.
import { argv, stdout } from 'node:process';
import { conform } from '../dist/index.js';
import { BOXED, RIGHT } from '../fixtures/implementations/catalogue.mjs';

const [runs = 1000, level = 0.01] = argv.slice(2).map(Number);
const box = [-0.3, 1];
const kinds = [
  { name: 'float64', make: RIGHT.float64, alarms: 0 },
  { name: 'float32', make: RIGHT.float32, alarms: 0 },
  { name: 'float64 in a box', make: BOXED.float64, box, alarms: 0 },
  { name: 'float32 in a box', make: BOXED.float32, box, alarms: 0 },
];
let named = 0;
for (let seed = 0; seed < runs; seed++) {
  const kind = kinds[seed % kinds.length];
  const { verdict, explained } = await conform({ step: kind.make(seed) }, { level, seed, box: kind.box });
  if (verdict !== 'conforms') kind.alarms++;
  if (explained) named++;
}
const counts = kinds.map(({ name, alarms }) => `${name} ${alarms}`).join(', ');
stdout.write(`alarms in ${runs} runs at level ${level}: ${counts}; with a cause named: ${named}\n`);
