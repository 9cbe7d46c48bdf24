import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../base/errors.js';
import { CLAIMS } from '../../claims/index.js';
import { Dice } from '../../generate/dice.js';
import { withAbsoluteEta } from '../../generate/derived.js';
import { fieldOf } from '../../problem/field.js';
import { parseYaml } from '../../problem/yaml.js';
import { readConjecture } from './conjecture.js';
import { counterexampleData, readCounterexample } from './counterexample.js';

function read(text) {
  const { claim, limits } = readConjecture(parseYaml(text, 'c.yaml'));
  const texts = (relations) => relations.map((relation) => relation.text);
  return { scene: claim.scene.id, claim: texts(claim.statement), assume: texts(claim.assume), limits };
}

const CLEAN =
  'claim: E_next <= E\nassume: eta*beta <= 0.25 and tau <= beta\nover: {gamma: [0.1, 0.9], d: [2, 2]}\n';

describe('the conjecture reader', () => {
  it('reads a clean file', () => {
    expect(read(CLEAN)).toEqual({
      scene: 'run',
      claim: ['E_next <= E'],
      assume: ['eta*beta <= 0.25', 'tau <= beta'],
      limits: { gamma: [0.1, 0.9], d: [2, 2] },
    });
  });

  it.each([
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['other letter case', CLEAN.replace('claim', 'Claim').replace('over', 'OVER').replace('gamma', 'Gamma')],
    [
      'pasted signs and Greek',
      CLEAN.replace('E_next <=', 'E_next ≤').replace('eta*beta', 'η × β').replace('tau', 'τ'),
    ],
    ["the paper's indices", CLEAN.replace('E_next <= E', 'E_{k+1} <= E_k')],
    ['a list of assumptions', CLEAN.replace(/assume: (.*) and (.*)/, 'assume:\n  - $1\n  - $2')],
    ['fractions, and one value for a range', CLEAN.replace('0.1,', '1/10,').replace('[2, 2]', '2')],
    [
      'JSON',
      '{"claim": "E_next <= E", "assume": ["eta*beta <= 0.25", "tau <= beta"], "over": {"gamma": ["1e-1", 0.9], "d": 2}}',
    ],
  ])('reads the same from %s', (_, text) => {
    expect(read(text)).toEqual(read(CLEAN));
  });

  it('does not read V* - V as a product', () => {
    expect(read('claim: V* - V >= 0 and V <= V^* and V*2 <= V * -1').claim).toEqual(
      read('claim: V_star - V >= 0 and V <= V_star and V*2 <= V*(-1)').claim,
    );
  });

  it.each([
    ['claim: E <= exp(-t)*E_0', 'flow'],
    ['claim: dV_dt >= 0', 'flow'],
    ['claim: E <= exp(-t)*E_0 + eta', 'run'],
    ['claim: V >= V_0', 'run'],
    ['claim: V >= V_0\nflow: yes', 'flow'],
    ['claim: E <= exp(-t)*E_0\nflow: false', 'run'],
  ])('tells a run from the flow in %j', (text, scene) => {
    expect(read(text).scene).toBe(scene);
  });

  it('draws from the whole of an assumed range, whichever end comes first', () => {
    const { limits } = read('claim: E <= 1\nassume: 1 <= beta <= 100 and k >= 2 and 1000 >= k');
    expect(limits).toEqual({ beta: [1, 100], k: [2, 1000] });
  });

  it('meets simple assumptions by construction, and assumes the ranges that a run could leave', () => {
    const { limits, assume } = read('claim: E <= 1\nassume: 0.8 <= gamma and tau == 0.3\nover: {k: [2, 5]}');
    expect(limits).toEqual({ gamma: [0.8, 1], tau: [0.3, 0.3], k: [2, 5] });
    expect(assume).toEqual(['0.8 <= gamma', 'tau == 0.3', 'k >= 2', 'k <= 5']);
  });

  it.each([
    ['claim: E_nxt <= E', /c.yaml:1: .*Did you mean "E_next"/],
    ['claim: E <= 1\nassume:\n  - tau <= 1\n  - gama <= 1', /c.yaml:4: .*Did you mean "gamma"/],
    ['claim: E <= 1\nasume: tau <= 1', /c.yaml:2: .*Did you mean "assume"/],
    ['conjecture: E <= 1', /Did you mean "claim"/],
    ['claim: E < 1', /Claim <=, >= or ==/],
    ['claim: E = 1', /write ==, <= or >=/],
    ['claim: E - 1', /compares nothing/],
    ['claim: E <= 2eta', /2\*eta/],
    ['claim: []', /empty/],
    ['claim: dV_dt >= eta', /"dV_dt" exists only along the flow/],
    ['claim: E <= 1\nover: {gamma: [0.9, 0.1]}', /c.yaml:2: .*\[0.1, 0.9\]/],
    ['claim: E <= 1\nover: {gamma: [0,1, 0,9]}', /decimal points/],
    ['claim: E <= 1\nover: {gamma: [0.5, 2]}', /between 0 and 1/],
    ['claim: E <= 1\nover: {tau: 0}', /tau must lie/],
    ['claim: E <= 1\nover: {states: [1, 2.5]}', /whole number/],
    ['claim: dV_dt >= 0\nover: {eta: [0.1, 1]}', /takes no steps/],
    ['states: 1\ngamma: 0.5', /wpg shrink/],
  ])('explains what is wrong with %j', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});

describe('the counterexample reader', () => {
  it("reads back each of the paper's claims with a case of its scene", () => {
    for (const claim of CLAIMS) {
      const drawn = withAbsoluteEta(claim.scene.draw(Dice.of(claim.id), { states: [2, 2], d: [1, 1] }));
      const finding = {
        relation: claim.statement[0].text,
        place: {},
        lhs: 1,
        rhs: 0,
        margin: -1,
        error: 0,
        ratio: 2,
      };
      const stored = readCounterexample(fieldOf(counterexampleData(claim, { drawn, finding })));
      expect(stored.claim.statement[0].text, claim.id).toBe(finding.relation);
      expect([stored.drawn.values, stored.drawn.extras]).toEqual([drawn.values, drawn.extras]);
    }
  });

  it.each([
    ['{claim: E <= 1, k: 0}', /"eta" is missing/],
    ['{claim: E <= 1, eta: 0.1}', /"k" is missing/],
    ['{claim: E <= 1, eta: 0.1, k: 1.5}', /whole number/],
    ['{claim: E <= 1, scene: flow, k: 1}', /takes no steps/],
    ['{claim: E <= 1, scene: operators, k: 0}', /needs "V1" under values/],
    ['{claim: E <= 1, scene: step, eta: 1, k: 0, extras: {share: 2}}', /from 0 to 1/],
  ])('explains what is wrong with the case %s', (block, message) => {
    const text = `{format: 1, states: 1, gamma: 0.5, tau: 1, beta: 1, reward: 0, case: ${block}}`;
    expect(() => readCounterexample(parseYaml(text, 'c.yaml'))).toThrow(message);
  });
});

describe('damaged files', () => {
  const pieces = [
    ...'{}[](),:-#&*"\n ',
    ': ',
    '<=',
    '==',
    ' and ',
    '1e999',
    '1e-999',
    '-1',
    '0',
    'null',
    'k',
    't',
    'constructor',
    '__proto__',
  ];
  const edits = fc.array(
    fc.tuple(
      fc.nat(),
      fc.nat(6),
      fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'grapheme', maxLength: 2 })),
    ),
    { minLength: 1, maxLength: 3 },
  );
  const damage = (text, [at, length, piece]) =>
    text.slice(0, at % text.length) + piece + text.slice((at % text.length) + length);

  it.each([
    ['conjecture', readConjecture, CLEAN],
    [
      'counterexample',
      readCounterexample,
      readFileSync('fixtures/counterexamples/statewise-residual.yaml', 'utf8'),
    ],
  ])('give a %s or an InputError', (_, reader, clean) => {
    const isHandled = (changes) => {
      try {
        return reader(parseYaml(changes.reduce(damage, clean), 'c.yaml')).claim.statement.length > 0;
      } catch (error) {
        if (error instanceof InputError) return error.message.startsWith('c.yaml');
        throw error;
      }
    };
    fc.assert(fc.property(edits, isHandled), { seed: 1, numRuns: Number(process.env.WPG_FUZZ_RUNS ?? 400) });
  });
});
