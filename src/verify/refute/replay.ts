import * as wide from '../../base/wide.js';
import type { Wide } from '../../base/wide.js';
import { confirmationsOf } from './confirm.js';
import type { Stored } from '../files/counterexample.js';
import { isAtEnd } from '../failure.js';
import { solversOf } from '../wrong-solvers/wrong-solver.js';
import type { Finding } from '../findings.js';
import { dissentIn } from '../second-opinion/opinion.js';
import { reportedFindingOf } from '../tally.js';
import { checkCase, samplesOf } from '../trial.js';
import type { Replayed } from './result.js';
import { algorithmField } from '../../problem/algorithm.js';

const AGREEMENT = 1e-6;

function agrees({ lhs, rhs, error }: Finding, recorded: readonly Wide[]): boolean {
  const room = wide.add(error, wide.mul(AGREEMENT, wide.max(wide.abs(lhs), wide.abs(rhs))));
  return [lhs, rhs].every((side, i) => wide.compare(wide.abs(wide.sub(side, recorded[i])), room) <= 0);
}

export function replayOne({ path, claim, drawn, mutant, recorded }: Stored): Replayed {
  const options = { solver: mutant && solversOf(mutant) };
  const { violations, closest, shortfall, unresolved, ...outcome } = checkCase(claim, drawn, options);
  const isNamed = (finding: Finding): boolean =>
    isAtEnd({ drawn, finding }) && finding.state === recorded.state && finding.place.label === recorded.label;
  const finding =
    violations.find(isNamed) ??
    (outcome.verdict === 'held' ? samplesOf(claim, drawn, options).find(isNamed) : undefined) ??
    closest ??
    shortfall;
  const confirmations =
    finding && violations.length > 0 ? confirmationsOf(claim, { drawn, finding }, options) : [];
  const { lhs, rhs } = recorded;
  return {
    file: path,
    id: claim.id,
    claim: claim.statement.map(({ text }) => text).join(' and '),
    ...algorithmField(drawn.algorithm, drawn.problem.states),
    verdict: dissentIn(confirmations) ? 'undecided' : outcome.verdict,
    ...(finding && { point: reportedFindingOf(finding, drawn) }),
    ...(finding && lhs !== undefined && rhs !== undefined && { asRecorded: agrees(finding, [lhs, rhs]) }),
    ...(mutant && { mutant: { id: mutant.id, reference: checkCase(claim, drawn).verdict } }),
    confirmations,
    ...(unresolved !== undefined && { unresolved }),
  };
}
