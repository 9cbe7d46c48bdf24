import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { marked } from 'marked';
import { beforeAll, describe, expect, it } from 'vitest';
import { scratchFolder } from '../../test/support.js';
import {
  audit,
  check,
  conform,
  falsify,
  InputError,
  loadProblem,
  mutants,
  replay,
  report,
  runParticles,
  runReference,
  runWpg,
  shrink,
  sweep,
  tighten,
} from '../index.js';
import { refutationCommand, replayCommand } from '../report/commands.js';
import { traceCsv } from '../report/csv.js';
import { resultFromData } from '../report/read.js';

/** Results as an earlier release wrote them. They are never made again: they must keep opening. */
const FOLDER = 'fixtures/results';
const STORED = readdirSync(FOLDER).filter((name) => name.endsWith('.json'));
const stored = (name) => JSON.parse(readFileSync(join(FOLDER, name), 'utf8'));

const out = scratchFolder();

function written(results) {
  const [html, markdown, xml] = report(results, { out }).report.files.map((file) =>
    readFileSync(file, 'utf8'),
  );
  return {
    html: parseHTML(html).document,
    markdown: parseHTML(`<html><body>${marked.parse(markdown)}</body></html>`).document,
    xml: parseHTML(xml).document,
  };
}

/** The stored check, with its first claim refuted. */
function refutedCheck(counterexample?) {
  const result = stored('check.json');
  const [claim] = result.claims;
  Object.assign(claim, { verdict: 'refuted', refuted: 1, refutation: claim.closest, counterexample });
  return { ...result, verdict: 'refuted' };
}

describe('shards', () => {
  const options = {
    claims: ['kl-step', 'gap-contraction', 'main-bound', 'entropy-moment'],
    seed: 5,
    runs: 20,
    workers: 1,
  };
  let shards;
  beforeAll(async () => {
    shards = await Promise.all([1, 2, 3].map((index) => check({ ...options, shard: { index, count: 3 } })));
  });

  it('merge, in any order, into what one run gives', async () => {
    const whole = await check(options);
    expect(whole.claims.every(({ decisive }) => decisive > 0)).toBe(true);
    const merged = report([shards[2], shards[0], shards[1]]);
    expect(merged).toEqual({ ...whole, seconds: expect.any(Number), report: expect.anything() });
    expect(report([merged]).claims).toEqual(whole.claims);
  });

  it('hold nothing if one was stopped before its runs', async () => {
    const stopped = await check({ ...options, shard: { index: 3, count: 3 }, signal: AbortSignal.abort() });
    const results = [shards[0], shards[1], stopped];
    expect(report(results).claims.map(({ verdict }) => verdict)).toEqual(Array(4).fill('undecided'));
    const { html, markdown, xml } = written(results);
    for (const page of [html, markdown]) expect(page.body.textContent).toContain('after 14 of 20 runs');
    expect(xml.querySelectorAll('error')).toHaveLength(4);
  });

  it('are refused if the problem changed between them', async () => {
    const problem = join(out, 'edited.yaml');
    const shardOf = (index, reward) => {
      writeFileSync(problem, `states: 1\ngamma: 0.5\ntau: 1\nbeta: 1\nreward: ${reward}\n`);
      return check({ claims: ['kl-step'], runs: 2, workers: 1, problem, shard: { index, count: 2 } });
    };
    const first = await shardOf(1, 'tanh(a)');
    const [commented, changed] = [await shardOf(2, 'tanh(a) # the same'), await shardOf(2, 'tanh(2*a)')];
    expect(report([first, commented]).verdict).toBe('held');
    expect(() => report([first, changed])).toThrow("differ in their problem file's content");
    const older = [first, commented].map((shard) => ({ ...shard, problemDigest: undefined }));
    expect(report(older).verdict).toBe('held');
  });

  it('are refused if one is missing, repeated or of another run', () => {
    const [first, second, third] = shards;
    const refusals = [
      [[first, third], 'Shard 2/3 is missing'],
      [[first, second, second, third], 'Shard 2/3 is repeated'],
      [[first, second, { ...third, seed: 6 }], 'differ in their seed'],
      [[first, second, { ...third, runs: 21 }], 'differ in their number of runs'],
      [[first, second, { ...third, claims: third.claims.slice(1) }], 'differ in their claims'],
      [[first, second, { ...third, spread: { ...third.spread, d: [] } }], 'differ in their histograms'],
      [[...shards, { ...third, shard: { index: 4, count: 3 } }], 'the index is above the count'],
      [[...shards, stored('check.json')], 'all the shards of one run and no other'],
    ];
    for (const [results, message] of refusals) expect(() => report(results)).toThrow(message);
  });
});

it('does not repeat "held" from a stored check that was cut short', () => {
  const { claims } = report([{ ...stored('check.json'), runs: 200 }]);
  expect(claims.map(({ verdict }) => verdict)).toEqual(claims.map(() => 'undecided'));
});

it('reads what each command returns today, and loses nothing of it', async () => {
  const problem = loadProblem('fixtures/problems/gentle.yaml');
  const batch = { effort: 0.05, workers: 1 };
  const found = join(out, 'found.yaml');
  const results = [
    runWpg(problem, { flow: true, time: 1, samples: 2 }),
    runWpg(problem, { eta: 0.5, limit: true, show: ['V_star'] }),
    sweep(problem, { vary: { eta: [0.2, 1, 5] }, until: 0.1, show: ['KL'] }),
    runReference(problem, { eta: 0.5, steps: 1 }),
    runParticles(problem, { eta: 0.1, steps: 1, particles: 400 }),
    await check({ claims: ['kl-step'], runs: 2, workers: 1 }),
    audit(problem),
    falsify({ claim: 'E_next <= E' }, { out: found }),
    shrink(found),
    replay([found]),
    await tighten({ ...batch, claims: ['m0-bound'] }),
    await mutants({ ...batch, only: ['gap-gamma-squared'] }),
    await conform({ step: (actions) => actions }),
  ];
  for (const printed of JSON.parse(JSON.stringify(results)))
    expect(resultFromData(printed, printed.command)).toEqual(printed);
  const { html } = written(results);
  expect(html.querySelector('details pre').textContent).toContain('0.04*tanh(a)');
  expect(html.querySelectorAll('section[id^=result]').length).toBe(results.length);
  expect(html.body.textContent).not.toMatch(/NaN|undefined/);
});

it('plots a bound that the run obeys, and only where the theorem applies', () => {
  const problem = loadProblem('fixtures/problems/gentle.yaml');
  const [within, beyond] = ['eta0', 0.5].map((eta) => runWpg(problem, { eta, steps: 40 }));
  const { paper } = audit(problem);
  const constant = (name) => paper.constants.find((line) => line.name === name).value;
  expect(within.bounds[0].rate).toBe(constant('rate'));
  expect(within.bounds[0].bias).toBeCloseTo(constant('bias/eta') * within.eta, 12);
  for (const { rate, bias } of within.bounds) {
    const excess = within.trace.map(
      ({ time, gap }) => gap - Math.exp(-rate * time) * within.trace[0].gap - bias,
    );
    expect(Math.max(...excess)).toBeLessThan(0);
  }
  const linesOf = (run) =>
    written([run]).html.querySelector('svg').querySelectorAll('[aria-label="line"]').length;
  expect([linesOf(within), linesOf(beyond)]).toEqual([3, 1]);
});

describe('stored results', () => {
  it.each(STORED)('open whole: %s', (name) => {
    expect(resultFromData(stored(name), name)).toMatchObject(stored(name));
  });

  it.each([Infinity, null])('open when the time that a case ran overflows, to %s', (relaxations) => {
    const result = stored('shrink.json');
    result.reach.relaxations = relaxations;
    expect(resultFromData(result, 'shrink').reach.relaxations).toBe(Infinity);
  });

  it('open, and the worst verdict among them is the verdict', () => {
    const verdicts = STORED.map((name) => [name, report([join(FOLDER, name)]).report.sections[0].word]);
    expect(Object.fromEntries(verdicts)).toMatchObject({
      'check.json': 'vacuous',
      'audit.json': 'measured',
      'falsify.json': 'refuted',
      'mutants.json': 'passed',
      'conform.json': 'differs',
    });
    expect(report(STORED.map(stored))).toMatchObject({ verdict: 'vacuous', report: { verdict: 'refuted' } });
  });

  it('show what was checked, where this release states a claim differently or has dropped it', () => {
    const result = stored('check.json');
    result.claims[0].closest.relation = 'x <= 12345';
    result.claims[1].id = 'retired';
    const { html } = written([result]);
    expect(html.getElementById('claim-kl-step').querySelector('.display').textContent).toBe('x≤12345');
    expect(html.getElementById('claim-retired')).not.toBeNull();
  });

  it.each([
    ['', 'is not JSON'],
    [JSON.stringify(stored('check.json')).slice(0, 500), 'is cut short'],
    ['null', 'is not a result'],
    ['{"command": "constructor"}', 'is not a result'],
    ['{"message": "no such file"}', 'its command failed: "no such file"'],
    [JSON.stringify({ ...stored('run.json'), value: [1] }), 'differ in length'],
    [JSON.stringify({ ...stored('audit.json'), eps: 'x' }), 'damaged at eps: expected number'],
    [JSON.stringify({ ...refutedCheck(), verdict: 'held' }), 'the verdict contradicts'],
  ])('are refused with a reason (%#)', (text, reason) => {
    const file = join(out, 'bad.json');
    writeFileSync(file, text);
    expect(() => report([file])).toThrow(new RegExp(`bad\\.json.*${reason}`));
  });

  it('are reported or refused, whatever is changed in them', () => {
    const placesIn = (data) =>
      Object.entries(data).flatMap(([key, value]) => [
        [data, key],
        ...(value && typeof value === 'object' && !['action', 'density'].includes(key)
          ? placesIn(value)
          : []),
      ]);
    const damage = fc.constantFrom(
      undefined,
      null,
      0,
      -1,
      1e308,
      5e-324,
      '',
      'undefined',
      '1e-999',
      [],
      {},
      true,
    );
    const property = fc.property(fc.constantFrom(...STORED), fc.nat(), damage, (name, place, value) => {
      const result = stored(name);
      const places = placesIn(result);
      const [parent, key] = places[place % places.length];
      parent[key] = value;
      try {
        report([result], { out });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    });
    fc.assert(property, { seed: 1, numRuns: Number(process.env.WPG_FUZZ_RUNS ?? 300), unbiased: true });
  });
});

describe("users' text", () => {
  const NAMES = ['<img src=x onerror=alert(1)>', '=1+1'];
  const HOSTILE = [
    ...NAMES,
    `"'></svg></td>]]> | [a](https://b.c) www.b.c **d** \`e\`\n# f\n\`\`\`\n<img src=x> $(echo g)`,
  ];
  const ENUMERATED =
    /^(command|verdict|mode|engine|optimalValueSource|kind|reference|along|origin|convention|source|theorem|eta|k|steps|time)$/;
  const tagsIn = (document) => new Set([...document.querySelectorAll('*')].map(({ localName }) => localName));

  it.each(HOSTILE)('stays text in HTML, Markdown and JUnit, in every field: %j', (name) => {
    const results = [refutedCheck('file'), ...STORED.filter((file) => file !== 'check.json').map(stored)];
    const filled = (text) =>
      JSON.parse(JSON.stringify(results), (key, value) =>
        typeof value === 'string' && !ENUMERATED.test(key) && Number.isNaN(Number(value)) ? text : value,
      );
    const [tame, wild] = [written(filled(`just ${name.replace(/./g, 'x')}`)), written(filled(name))];
    for (const form of ['html', 'markdown', 'xml']) expect(tagsIn(wild[form])).toEqual(tagsIn(tame[form]));
    expect(wild.html.querySelectorAll('[onerror]').length).toBe(0);
    expect(wild.html.querySelector('td code').textContent).toBe(name);
    expect(wild.markdown.querySelector('h3').textContent).toBe(`${name.replace(/\s+/g, ' ')}: refuted`);
    expect(wild.xml.querySelector('failure').getAttribute('message')).toContain(name.split('\n')[0]);
  });

  it('stays text in CSV', () => {
    const run = runWpg(loadProblem(join(FOLDER, 'awkward-names.yaml')), { eta: 0.1, steps: 1 });
    expect(traceCsv(run).split('\n')[0]).toBe(`k,time,gap,V(${NAMES[0]}),V(${NAMES[1]})`);
  });

  it.each([...HOSTILE, '--help'])('stays one argument of a command: %j', (name) => {
    const argumentsOf = (command) =>
      execFileSync('sh', ['-c', `wpg() { printf '%s\\0' "$@"; }; ${command}`], { cwd: out, encoding: 'utf8' })
        .split('\0')
        .slice(0, -1);
    expect(argumentsOf(replayCommand(name))).toEqual(
      name === '--help' ? ['replay', '--', name] : ['replay', name],
    );
    const result = { ...refutedCheck(), problem: name };
    const runs = `--runs=${result.claims[0].refutation.index + 1}`;
    expect(argumentsOf(refutationCommand(result.claims[0], result))).toEqual([
      'check',
      '--seed=1',
      runs,
      `--problem=${name}`,
      'kl-step',
    ]);
  });
});

it('replaces only its own files', () => {
  const folder = mkdtempSync(join(out, 'own-'));
  writeFileSync(join(folder, 'report.md'), 'My review');
  expect(() => report([stored('limit.json')], { out: folder })).toThrow('is not a report that wpg wrote');
  expect(readdirSync(folder)).toEqual(['report.md']);
  expect(readFileSync(join(folder, 'report.md'), 'utf8')).toBe('My review');
});
