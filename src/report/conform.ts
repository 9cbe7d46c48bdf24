import { stripVTControlCharacters } from 'node:util';
import { rounded } from '../base/digits.js';
import { CONVENTIONS } from '../conform/conventions.js';
import { NO_ANSWER_TESTS } from '../conform/examine.js';
import type { ConformResult, Witness } from '../conform/result.js';
import { describeProbe } from '../conform/probes.js';
import { junitXml, type JunitCase } from './junit.js';

const SHOWN_COORDINATES = 4;

const percent = (share: number): string => `${rounded(100 * share, 2)}%`;
const bullets = (items: readonly string[]): string[] =>
  items.map((item) => `  - ${item.replaceAll('\n', '\n    ')}`);

function vectorText(values: readonly (number | null)[]): string {
  const shown = values.slice(0, SHOWN_COORDINATES).map((x) => (x === null ? 'not finite' : rounded(x, 7)));
  return `[${[...shown, ...(values.length > SHOWN_COORDINATES ? ['...'] : [])].join(', ')}]`;
}

function witnessLines(witness: Witness): string[] {
  return [
    '',
    `Smallest failing probe: ${describeProbe(witness)}, ${witness.calls} calls`,
    ...(witness.after ? [`  after 2 calls at ${describeProbe(witness.after)}`] : []),
    `  ${witness.message}`,
    `  action    ${vectorText(witness.action)}`,
    `  expected  ${vectorText(witness.expected)} +- ${rounded(witness.std)}`,
    `  got       ${vectorText(witness.next)}`,
  ];
}

function sensitivityLines({ sensitivity, tested }: ConformResult): string[] {
  if (!sensitivity) return [];
  const { drift, variance, mean, correlation } = sensitivity;
  const hooks = tested.filter((test) => test.startsWith('critic_'));
  return [
    '',
    'It would have caught, 99 times in 100:',
    ...bullets([
      ...(drift === undefined || variance === undefined
        ? []
        : [
            `a drift ${percent(drift)} off`,
            `a noise variance ${percent(variance)} off`,
            `a noise mean of ${mean} standard deviations`,
            `a correlation of ${correlation} between successive coordinates, particles or calls`,
          ]),
      ...(hooks.length > 0
        ? [`an error of ${sensitivity.critic} of the largest term in ${hooks.join(', ')}`]
        : []),
    ]),
  ];
}

export function conformText(result: ConformResult): string {
  const { implementation, verdict, convention, findings, smallest, draws, level, notTested } = result;
  const { box, explained } = result;
  const clip = box ? `, clipped to [${box[0] ?? '-inf'}, ${box[1] ?? 'inf'}]` : '';
  const target =
    draws > 0
      ? `update (16), A' = ${CONVENTIONS[convention].update}${clip}`
      : "its critic hooks' formulas; it has no step";
  const headline = {
    conforms: `conforms to ${target}`,
    differs: `differs from ${target}`,
    undecided: 'is undecided',
  };
  const lines = [
    `${implementation} ${headline[verdict]}`,
    ...(verdict === 'undecided' || draws === 0
      ? []
      : [`${draws} draws; false-alarm rate at most ${level.toExponential()}`]),
    ...(explained === false
      ? ['No known fault of the step explains every probe, so this says what was seen.']
      : []),
    ...(findings.length > 0
      ? ['', ...bullets(findings.map(({ test, message }) => `${test}: ${message}`))]
      : []),
    ...(smallest ? witnessLines(smallest) : []),
    ...sensitivityLines(result),
    ...(verdict === 'conforms' ? ['', 'Not tested:', ...bullets(notTested)] : []),
  ];
  return stripVTControlCharacters(lines.join('\n'));
}

export function conformJunit({ implementation, tested, findings }: ConformResult, seconds?: number): string {
  const names = new Set([...tested, ...findings.map(({ test }) => test)]);
  const cases = [...names].map((name): JunitCase => {
    const text = findings.flatMap(({ test, message }) => (test === name ? [message] : [])).join('\n');
    if (!text) return { name };
    return NO_ANSWER_TESTS.includes(name) ? { name, error: text } : { name, failure: text };
  });
  return junitXml([{ name: `wpg conform ${implementation}`, seconds, cases }]);
}
