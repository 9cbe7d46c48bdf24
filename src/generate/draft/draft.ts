import { mapValues } from '../../base/records.js';
import { argumentsOf, type Term } from '../../formula/term.js';
import { apply, name, num, type Formula } from '../../formula/tree.js';
import type { Mdp, Row, State } from '../../problem/mdp.js';
import {
  inState,
  REFERENCE_INIT,
  referenceStd,
  type Entry,
  type Init,
  type Motion,
  type PerState,
  type Problem,
} from '../../problem/problem.js';
import type { Case } from '../case.js';
import { mdpOf } from '../derived.js';
import { exact } from './decimals.js';
import { normalise } from './linear.js';
import { provesAssumptions } from './proved.js';

/** A case spelt out state by state, with no `let`, `s` or `x`: the form on which moves are easy to make. */
export interface Draft extends Pick<Case, 'eta' | 'etaUnit' | 'algorithm' | 'horizon' | 'extras'> {
  readonly gamma: number;
  readonly tau: number;
  readonly beta: number;
  readonly actions: readonly string[];
  readonly kind: 'transitions' | 'logits';
  readonly states: readonly DraftState[];
  readonly start?: readonly number[];
  /** Whether the case that it came from provably met the paper's assumptions. */
  readonly isProved: boolean;
}

export interface DraftState {
  readonly name: string;
  readonly reward: Formula;
  /** In a row of probabilities, the last link takes the rest, and its value is ignored. */
  readonly row: readonly Link[];
  readonly init: Init;
  /** Present where a conjecture leaves the critic's error free. */
  readonly criticError?: Formula;
  /** The episode ends here, whatever the reward, the row and `init` say. */
  readonly terminal?: boolean;
  /** This state's part of the case's further functions and policies. */
  readonly values: Readonly<Record<string, number>>;
  readonly policies: Readonly<Record<string, Init>>;
}

export interface Link {
  readonly target: number;
  readonly value: Formula;
}

export const ZERO = num(0);

export const certain = (target: number): Link[] => [{ target, value: ZERO }];

export function without<T>(items: readonly T[], index: number): T[] {
  return items.filter((_, i) => i !== index);
}

export function withState(draft: Draft, s: number, change: Partial<DraftState>): Draft {
  return { ...draft, states: draft.states.with(s, { ...draft.states[s], ...change }) };
}

export function mapFormulas(draft: Draft, change: (formula: Formula) => Formula): Draft {
  const states = draft.states.map((state) => ({
    ...state,
    reward: change(state.reward),
    ...(state.criticError && { criticError: change(state.criticError) }),
    row: state.row.map(({ target, value }) => ({ target, value: change(value) })),
  }));
  return { ...draft, states };
}

function formulaOf(term: Term, actions: readonly string[]): Formula {
  if (term.kind === 'constant') return num(term.value);
  if (term.kind === 'action') return name(actions[term.coordinate]);
  return apply(term.op, ...argumentsOf(term).map((arg) => formulaOf(arg, actions)));
}

/** Logits that mimic a binned Gaussian: its log-density at the bins' centres, less the part common to all. */
function binLogits({ mean, std, edges }: Row & { kind: 'binned' }, actions: readonly string[]): Link[] {
  if (edges.length < 2) return [0, 1].map((target) => ({ target, value: ZERO })).slice(0, edges.length + 1);
  const width = edges[1] - edges[0];
  return [edges[0] - width, ...edges].map((edge, target) => {
    const centre = edge + width / 2;
    const slope = apply('*', num(centre / std ** 2), formulaOf(mean, actions));
    return { target, value: apply('-', slope, num(centre ** 2 / (2 * std ** 2))) };
  });
}

function linksOf(row: Row, actions: readonly string[]): Link[] {
  if (row.kind === 'binned') return binLogits(row, actions);
  const links = row.targets.map((target, i) => ({ target, value: formulaOf(row.terms[i], actions) }));
  if (row.kind === 'logits') return links;
  const possible = links.filter(({ value }) => value.kind !== 'number' || value.value !== 0);
  return row.rest === undefined ? possible : [...possible, ...certain(row.rest)];
}

const shared = (values: readonly number[]): number | readonly number[] =>
  values.every((value) => value === values[0]) ? values[0] : values;

function initOf({ init }: State, mdp: Mdp): Init {
  if (init === 'optimal') return init;
  return init.map(({ weight, mean, std }) => ({
    weight,
    mean: shared(mean),
    ...(shared(std) !== referenceStd(mdp) && { std: shared(std) }),
  }));
}

/** The same MDP, but for `dynamics`, which become logits that resemble them. Declared constants are dropped. */
export function toDraft({ problem, values = {}, policies = {}, ...run }: Case): Draft {
  const mdp = mdpOf(problem);
  const { gamma, tau, beta, actions } = mdp;
  const freeError = run.algorithm?.free?.error && run.algorithm.error;
  const states = mdp.states.map((state, s) => ({
    name: state.name,
    ...(state.terminal && { terminal: true }),
    reward: state.terminal ? ZERO : formulaOf(state.reward, actions),
    row: linksOf(state.row, actions),
    init: initOf(state, mdp),
    ...(freeError && { criticError: state.terminal ? ZERO : inState(freeError, s) }),
    values: mapValues(values, (value) => value[s]),
    policies: mapValues(policies, (policy) => inState(policy, s)),
  }));
  const kind = !problem.motion || problem.motion.kind === 'transitions' ? 'transitions' : 'logits';
  return mapFormulas(
    {
      ...run,
      gamma,
      tau,
      beta,
      actions,
      kind,
      states,
      start: problem.start,
      isProved: provesAssumptions(mdp),
    },
    normalise,
  );
}

function table<T>(each: readonly T[]): PerState<T> {
  const first = JSON.stringify(each[0]);
  return each.every((item) => JSON.stringify(item) === first) ? { all: each[0] } : { each };
}

function motionOf({ kind, states }: Draft): Motion | undefined {
  if (states.every(({ row }, s) => row.length === 1 && row[0].target === s)) return undefined;
  if (kind === 'logits' && states.some(({ row }) => row.length > 1))
    return { kind, rows: { each: states.map(({ row, terminal }) => (terminal ? [] : row)) } };
  const entries = (row: readonly Link[]): Entry[] =>
    row.length === 1
      ? [{ target: row[0].target, value: num(1) }]
      : row.map(({ target, value }, i) => ({ target, value: i === row.length - 1 ? 'rest' : value }));
  return {
    kind: 'transitions',
    rows: { each: states.map(({ row, terminal }) => (terminal ? [] : entries(row))) },
  };
}

/** Shares rescaled to sum to 1. */
export function normalised(shares: readonly number[]): number[] {
  const total = shares.reduce((sum, share) => sum + share, 0);
  return shares.map((share) => exact(share / total));
}

/** Names that only count (s0, a2) are renumbered; names that mean something are kept. */
function problemOf(draft: Draft): Problem {
  const { gamma, tau, beta, states, start } = draft;
  const numbered = states.every((state) => /^s?\d+$/.test(state.name));
  const motion = motionOf(draft);
  const terminal = [...states.keys()].filter((s) => states[s].terminal);
  const live = states.filter((state) => !state.terminal);
  const byState = <T>(of: (state: DraftState) => T, blank: T): PerState<T> => {
    const shared = table(live.map(of));
    return 'all' in shared ? shared : { each: states.map((state) => (state.terminal ? blank : of(state))) };
  };
  return {
    states: states.map((state, s) => (numbered ? String(s) : state.name)),
    actions: draft.actions,
    gamma,
    tau,
    beta,
    definitions: [],
    reward: byState((state) => state.reward, ZERO),
    ...(motion && { motion }),
    init: byState((state) => state.init, REFERENCE_INIT),
    ...(terminal.length > 0 && { terminal }),
    ...(start?.some((share) => share !== start[0]) && { start: normalised(start) }),
  };
}

export function fromDraft(draft: Draft): Case {
  const { eta, etaUnit, algorithm, horizon, extras, states } = draft;
  const values = mapValues(states[0].values, (_, key) => states.map((state) => state.values[key]));
  const policies = mapValues(states[0].policies, (_, key) =>
    table(states.map((state) => state.policies[key])),
  );
  const error = algorithm?.free?.error && table(states.map(({ criticError = ZERO }) => criticError));
  return {
    // With no other state left, terminal ones are merely absorbing.
    problem: problemOf(
      states.every(({ terminal }) => terminal)
        ? { ...draft, states: states.map((state) => ({ ...state, terminal: false })) }
        : draft,
    ),
    eta,
    horizon,
    ...(etaUnit && { etaUnit }),
    ...(algorithm && { algorithm: error ? { ...algorithm, error } : algorithm }),
    ...(extras && { extras }),
    ...(Object.keys(values).length > 0 && { values }),
    ...(Object.keys(policies).length > 0 && { policies }),
  };
}
