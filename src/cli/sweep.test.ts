import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder, wpgIn } from '../../test/support.js';
import { sweep } from '../index.js';

const cwd = scratchFolder();
const MACHINE = resolve('fixtures/problems/machine.yaml');
const wpg = (line) => wpgIn(cwd, ...line.split(' ').map((word) => (word === 'FILE' ? MACHINE : word)));

it('prints what the library returns, writes its files, and exits 3 if a row has no answer', () => {
  writeFileSync(join(cwd, 'mine.svg'), '<svg/>');
  const line = 'sweep FILE --vary eta=0.5,1,50 --limit --json --csv rows.csv --plot mine.svg';
  expect(wpg(line)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/not a figure that wpg wrote/),
  });
  const { status, stdout } = wpg(`${line} --force`);
  expect([status, JSON.parse(stdout)]).toEqual([
    3,
    sweep(MACHINE, { vary: { eta: [0.5, 1, 50] }, limit: true }),
  ]);
  expect(readFileSync(join(cwd, 'rows.csv'), 'utf8')).toMatch(
    /^eta,steps,time,gap,gapError\n.*\n.*\n50,,,,\n$/,
  );
  expect(readFileSync(join(cwd, 'mine.svg'), 'utf8')).toContain('fit, slope');
});

it.each([
  ['run FILE --eta 0.1 --eta=0.2 --steps 1', /--eta is given twice/],
  ['report x.json --out a --out b', /--out is given twice/],
  ['sweep FILE --vary eta=1 --vary eta=2 --limit', /varied twice/],
  ['sweep FILE --vary eta --limit', /a name and its values/],
  ['run FILE --eta 1 --steps 1 --plot a.svg --figure KL', /a formula that --show gives/],
  ['run FILE --eta 1 --steps 1 --plot a --csv ./a', /its own file/],
])('refuses wpg %s', (line, message) => {
  expect(wpg(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
