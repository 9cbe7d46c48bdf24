import { type Report, type StopOptions, stoppable } from '../base/stoppable.js';
import * as wide from '../base/wide.js';
import { algorithmField, departuresOf, hasError } from '../problem/algorithm.js';
import type { Mdp } from '../problem/mdp.js';
import type { Problem } from '../problem/problem.js';
import type { Compiled } from '../problem/read.js';
import { problemText } from '../problem/write.js';
import { checkedAndCompiled } from '../theory/checked-problem.js';
import type { RunResult } from '../engine/result.js';
import { screenAssumptions } from '../theory/assumptions.js';
import { cheapInputs } from '../theory/inputs.js';
import { gapBoundsFor } from '../theory/run-bounds.js';
import { rotated } from '../engine/rotation/rotate.js';
import { momentJson, type RunOptions, type Schedule, scheduleOf } from './schedule.js';
import { prepareShown, withShown } from './show.js';
import type { Findings } from './findings.js';
import { findLimit } from './find-limit.js';
import { followRun } from './follow-run.js';

/** Runs WPG on a problem's densities, on grids that are refined until two of them agree. */
export function runWpg(source: string | Problem, options: RunOptions & StopOptions): RunResult {
  return stoppable(options, (report) => answer(checkedAndCompiled(source), options, report));
}

function answer({ problem, mdp }: Compiled, options: RunOptions, report: Report<RunResult>): RunResult {
  const schedule = scheduleOf(problem, mdp, options);
  const shownAt = prepareShown(problem, schedule, options.show);
  const header = headerOf(problem, mdp, schedule);
  const resultOf = (findings: Findings): RunResult => {
    const objective = mdp.start.reduce((total, share, s) => total + share * findings.value[s], 0);
    const { k: steps = null, time = null } = findings.trace.at(-1) ?? {};
    return { ...header, steps, time, engine: 'density', objective, ...findings };
  };
  // A critic's error is written in the problem's own coordinates.
  const solved = schedule.algorithm && hasError(schedule.algorithm) ? mdp : rotated(mdp);
  const { levels, ...findings } =
    schedule.mode === 'limit'
      ? findLimit(solved, schedule.eta)
      : followRun(solved, schedule, (done, total, soFar) =>
          report(done, total, () => {
            const part = soFar?.();
            return part && resultOf(part);
          }),
        );
  return withShown(resultOf(findings), shownAt(levels));
}

/** What a result says about the question, whichever engine answers it. */
export function headerOf(
  problem: Problem,
  mdp: Mdp,
  { mode, eta, algorithm, compiled, moments, inputs }: Schedule,
): Pick<
  RunResult,
  | 'command'
  | 'mode'
  | 'definition'
  | 'states'
  | 'actions'
  | 'eta'
  | 'algorithm'
  | 'steps'
  | 'time'
  | 'outsideTheorem'
  | 'bounds'
> {
  const last = moments.at(-1);
  const breach = screenAssumptions(mdp);
  const reasons = [
    algorithm &&
      `The theorem does not cover this algorithm. It assumes ${new Intl.ListFormat('en').format(departuresOf(algorithm))}.`,
    breach && `The theorem does not cover this problem. ${breach}`,
  ];
  const outsideTheorem = reasons.filter(Boolean).join(' ') || null;
  return {
    command: 'run',
    mode,
    definition: problemText(problem),
    states: mdp.states.map(({ name }) => name),
    actions: [...mdp.actions],
    eta: mode === 'flow' ? null : wide.toJson(compiled?.sizes.at(0) ?? eta),
    ...algorithmField(algorithm, problem.states),
    steps: last ? momentJson(last).k : null,
    time: last ? momentJson(last).time : null,
    outsideTheorem,
    bounds: outsideTheorem ? [] : gapBoundsFor(mdp, inputs ?? cheapInputs(mdp), eta),
  };
}
