import type { FalsifyResult, LemmasResult } from '../verify/refute/result.js';
import { againstExpected } from '../verify/verdict.js';
import { columns } from './columns.js';
import { falsifyText } from './falsify.js';
import { junitCase, junitXml, type JunitCase } from './junit.js';
import { counted } from './text.js';

const nameOf = ({ name, claim }: FalsifyResult): string => name ?? claim.join(' and ');
const isAsExpected = (result: FalsifyResult): boolean => againstExpected(result) === 'held';

/** A line for each conjecture, then in full those whose verdict is not the expected one. */
export function lemmasText({ conjectures, seed }: LemmasResult): string {
  const rows = conjectures.map((result) => [
    nameOf(result),
    result.expect,
    result.verdict,
    isAsExpected(result) ? 'ok' : 'NOT AS EXPECTED',
  ]);
  const others = conjectures.filter((result) => !isAsExpected(result));
  return [
    columns([['conjecture', 'expected', 'verdict', ''], ...rows]),
    ...others.map((result) => `${nameOf(result)}\n${falsifyText(result)}`),
    `${conjectures.length - others.length} of ${counted(conjectures.length, 'conjecture')} as expected. Seed ${seed}.`,
  ].join('\n\n');
}

const caseOf = (result: FalsifyResult): JunitCase =>
  junitCase(
    nameOf(result),
    againstExpected(result),
    `Expected to be ${result.expect}.\n${falsifyText(result)}`,
  );

export function lemmasJunit(conjectures: readonly FalsifyResult[], seconds?: number): string {
  return junitXml([{ name: 'wpg falsify', seconds, cases: conjectures.map(caseOf) }]);
}
