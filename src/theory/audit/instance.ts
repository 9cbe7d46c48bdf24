/** The audit's instance and checkpoint certificates, with the real run beside them. */
import { largest, supDistance } from '../../base/arrays.js';
import { rounded, roundedUp } from '../../base/digits.js';
import { attempt, UnresolvedError } from '../../base/errors.js';
import type { Solver } from '../../engine/solver.js';
import { Trajectory } from '../../engine/trajectory.js';
import type { Mdp } from '../../problem/mdp.js';
import { certify, largestLastingStep, type Certificate, type Envelope } from '../instance/certify.js';
import { findCheckpoint, type Checkpoint } from '../instance/checkpoint.js';
import { encloseInstance, type Instance } from '../instance/instance.js';
import type { Clock } from './clock.js';
import type { Measurement } from './measure.js';
import type { InstanceAudit } from './result.js';
import { splitInstanceSlack } from './slack.js';

/** The run at the certified step size is measured this many times, in at most this CPU time. */
const SAMPLES = 60;
const SAMPLING_SECONDS = 3;
/** The checkpoint's share of the time that is left. */
const CHECKPOINT_SHARE = 0.7;

export interface Proved {
  readonly instance: Instance;
  /** The gap that is certified: eps, or less. */
  readonly gap: number;
  readonly certificate?: Certificate;
}

/** The part that rests on enclosures alone, or why there is none. Its work is counted and not timed. */
export function proveInstance(mdp: Mdp, eps: number): Proved | UnresolvedError {
  return attempt(UnresolvedError, () => {
    const instance = encloseInstance(mdp);
    // A gap far above both the first one and tau would only widen the range of values, and so shrink eta.
    const gap = Math.min(eps, Math.max(largest(instance.start.gap), mdp.tau));
    return { instance, gap, certificate: certify(instance, gap) };
  });
}

/** The gap at steps that are evenly spaced on a logarithmic scale, as far as the solver gets. */
function sampleRun(solver: Solver, { eta, steps }: Certificate): Envelope {
  const gaps: { k: number; gap: number }[] = [];
  const first = Math.min(steps, Math.max(1, 0.01 / (eta * solver.mdp.beta)));
  const later = Array.from({ length: SAMPLES }, (_, i) =>
    Math.round(first * (steps / first) ** (i / (SAMPLES - 1))),
  );
  attempt(UnresolvedError, () => {
    const run = new Trajectory(solver, eta);
    for (const k of new Set([0, ...(steps > 0 ? later : [])])) {
      run.advance((k - (gaps.at(-1)?.k ?? 0)) * eta);
      gaps.push({ k, gap: rounded(supDistance(solver.optimalValue(), run.value), 6) });
    }
  });
  return gaps;
}

function firstOrderNote({ mdp, states }: Instance): string[] {
  const names = mdp.states.filter((_, s) => states[s].within(0).M === Infinity).map(({ name }) => name);
  if (names.length === 0) return [];
  const where = `state ${names[0]}${names.length > 1 ? ` and ${names.length - 1} more` : ''}`;
  return [
    `No bound was found for a third derivative in ${where}. There the certificates use (40), which is of first order.`,
  ];
}

export function auditInstance(
  proved: Proved | UnresolvedError,
  { solvers, best }: Measurement,
  clock: Clock,
): InstanceAudit & { notes: string[] } {
  if (proved instanceof UnresolvedError) {
    const note = `There is no instance or checkpoint certificate: ${proved.message}`;
    return { certificate: null, checkpoint: null, alpha: [], slack: null, notes: [note] };
  }
  const { instance, gap: eps, certificate } = proved;
  const notes = firstOrderNote(instance);
  if (!certificate)
    notes.push(
      'There is no instance certificate: at no step size do the bounds fall to the gap and stay there.',
    );

  clock.allow(CHECKPOINT_SHARE);
  const checkpoint = attempt(UnresolvedError, (): Checkpoint => {
    const eta = largestLastingStep(instance, eps);
    if (!eta) throw new UnresolvedError('at no step size do the bounds stay within the gap.');
    if (!solvers) throw new UnresolvedError('no run was measured.');
    return findCheckpoint(instance, [solvers.coarse, solvers.fine], eta, eps);
  });
  if (checkpoint instanceof UnresolvedError)
    notes.push(`There is no checkpoint certificate: ${checkpoint.message}`);

  clock.allow(1, SAMPLING_SECONDS);
  return {
    certificate: certificate
      ? {
          ...certificate,
          envelope: certificate.envelope.map(({ k, gap }) => ({ k, gap: roundedUp(gap, 4) })),
          run: solvers ? sampleRun(solvers.coarse, certificate) : [],
        }
      : null,
    checkpoint: checkpoint instanceof UnresolvedError ? null : checkpoint,
    alpha: instance.states.map(({ alpha }, s) => ({
      state: instance.mdp.states[s].name,
      lower: alpha.lo,
      upper: alpha.hi,
    })),
    slack:
      certificate && best?.hasReached && best.steps > 0
        ? splitInstanceSlack(instance, certificate, eps, best)
        : null,
    notes,
  };
}
