import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support.js';

/** The debugger is told of every script that is compiled, whether imported or required. */
const PROGRAM = `
  import { Session } from 'node:inspector';
  const packages = new Set();
  const session = new Session();
  session.connect();
  session.on('Debugger.scriptParsed', ({ params }) =>
    packages.add(params.url.match(/.*node_modules\\/((?:@[^/]+\\/)?[^/]+)/)?.[1]),
  );
  session.post('Debugger.enable');

  for (const file of ['api/run', 'report/run', 'verify/check/round', 'verify/mutants/try', 'verify/tighten/measure'])
    await import('./dist/' + file + '.js');
  const running = [...packages];
  const { report } = await import('wpg-verify');
  const imported = [...packages];
  report(['fixtures/results/audit.json'], { out: process.argv[1] });
  console.log(JSON.stringify({ running, imported, reported: [...packages] }));
`;

const out = scratchFolder();

test('a run or a worker does not load zod, and the plotting stack is not loaded until the first report', () => {
  const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', PROGRAM, out], {
    encoding: 'utf8',
  });
  expect(stderr).toBe('');
  const { running, imported, reported } = JSON.parse(stdout);
  expect(running).not.toContain('zod');
  expect(reported).toContain('zod');
  for (const name of ['@observablehq/plot', 'd3', 'katex', 'linkedom']) {
    expect(imported).not.toContain(name);
    expect(reported).toContain(name);
  }
});
