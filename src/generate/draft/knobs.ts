import { mapValues } from '../../base/records.js';
import { apply, num, type Formula, type Operator } from '../../formula/tree.js';
import { usesEta } from '../../problem/algorithm.js';
import { referenceStd, type Init, type InitPart } from '../../problem/problem.js';
import type { Range } from '../case.js';
import { mapCopiesAlike } from './copies.js';
import { exact, type Domain, type Knob } from './decimals.js';
import { fromLinear, toLinear } from './linear.js';
import type { Draft, Link } from './draft.js';

/** Sees one knob and returns its new value. */
type Turn = (knob: Knob) => number;

/** Bounds on knobs, by label: a user's limits on gamma, tau, beta and eta, and a scene's on its extras. */
export type Ranges = Readonly<Record<string, Range | undefined>>;

const knob = (label: string, value: number, domain: Domain, simplest: number, range?: Range): Knob => ({
  label,
  value,
  domain,
  simplest,
  range,
});

const headOf = (atom: Formula): string =>
  atom.kind === 'apply' ? atom.op : atom.kind === 'name' ? atom.name : '';

/** Unwritten factors and offsets are knobs too, except where one further out already does their job. */
function turnFormula(formula: Formula, place: string, turn: Turn, inside?: Operator): Formula {
  const form = toLinear(formula);
  const isPower = inside === '^' || inside === '*';
  const where = inside ? ` inside ${inside}` : '';
  const terms = mapCopiesAlike(form.terms, ({ factor, atom }) => ({
    factor:
      isPower && factor === 1 && form.terms.length === 1
        ? factor
        : turn(knob(`${place}: factor of ${headOf(atom)}${where}`, factor, 'real', 1)),
    atom: turnAtom(atom, place, turn),
  }));
  const isIdle = form.offset === 0 && (inside === 'exp' || inside === '*');
  const offset = isIdle ? 0 : turn(knob(`${place}: constant${where}`, form.offset, 'real', 0));
  const isSame = terms.every(
    ({ factor, atom }, i) => factor === form.terms[i].factor && atom === form.terms[i].atom,
  );
  return isSame && offset === form.offset ? formula : fromLinear({ offset, terms });
}

function turnAtom(atom: Formula, place: string, turn: Turn): Formula {
  if (atom.kind !== 'apply') return atom;
  const { op, args } = atom;
  const turned = args.map((arg) => (arg.kind === 'number' ? arg : turnFormula(arg, place, turn, op)));
  return turned.every((arg, i) => arg === args[i]) ? atom : apply(op, ...turned);
}

function turnRow(draft: Draft, s: number, turn: Turn): readonly Link[] {
  const { name, row } = draft.states[s];
  return row.map(({ target, value }, i) => {
    const place = `${draft.kind} ${name} -> ${draft.states[target].name}`;
    const isLast = i === row.length - 1;
    if (isLast && (draft.kind === 'transitions' || row.length === 1)) return { target, value };
    return draft.kind === 'transitions' && value.kind === 'number'
      ? { target, value: num(turn(knob(place, value.value, 'share', 0.5))) }
      : { target, value: turnFormula(value, place, turn) };
  });
}

/** A std that is left at `sigma`, that of rho_beta, stays unwritten, and so follows tau and beta. */
function turnPart(part: InitPart, place: string, sigma: number, turn: Turn): Omit<InitPart, 'weight'> {
  const each = (
    label: string,
    given: InitPart['mean'],
    domain: Domain,
    simplest: number,
  ): InitPart['mean'] =>
    typeof given === 'number'
      ? turn(knob(`${place}: ${label}`, given, domain, simplest))
      : given.map((value, c) => turn(knob(`${place}: ${label} ${c + 1}`, value, domain, simplest)));
  const mean = each('mean', part.mean, 'real', 0);
  const std = each('std', part.std ?? sigma, 'positive', sigma);
  return std === sigma ? { mean } : { mean, std };
}

/** The last of some shares takes what the others leave. */
function turnShares(shares: readonly number[], place: string, turn: Turn): number[] {
  const free = shares.slice(0, -1).map((share, i) => turn(knob(`${place} ${i + 1}`, share, 'share', 0.5)));
  return [...free, free.length > 0 ? exact(free.reduce((rest, share) => rest - share, 1)) : 1];
}

/** A state that is never the first stays so. */
function turnStart(start: readonly number[], turn: Turn): number[] {
  const turned = turnShares(
    start.filter((share) => share !== 0),
    'start',
    turn,
  );
  let next = 0;
  return start.map((share) => (share === 0 ? 0 : turned[next++]));
}

function turnInit(init: Init, place: string, sigma: number, turn: Turn): Init {
  if (init === 'optimal') return init;
  const weights = turnShares(
    init.map((part) => part.weight),
    `${place}: weight`,
    turn,
  );
  return init.map((part, i) => ({
    weight: weights[i],
    ...turnPart(part, init.length > 1 ? `${place}, part ${i + 1}` : place, sigma, turn),
  }));
}

/** Rebuilds a draft, passing each of its numbers through `turn`, always in the same order. */
export function turnKnobs(draft: Draft, ranges: Ranges, turn: Turn): Draft {
  const bounded = (label: string, value: number, domain: Domain, simplest: number): number =>
    turn(knob(label, value, domain, simplest, ranges[label]));
  const sigma = referenceStd(draft);
  const gamma = bounded('gamma', draft.gamma, 'share', 0.5);
  const tau = bounded('tau', draft.tau, 'positive', 1);
  const beta = bounded('beta', draft.beta, 'positive', 1);
  let { eta } = draft;
  if (typeof eta === 'number' && eta > 0 && usesEta(draft.algorithm))
    eta = draft.etaUnit
      ? turn(knob(`eta/${draft.etaUnit}`, eta, 'positive', 1, [0, 1]))
      : bounded('eta', eta, 'positive', 1);
  const extras =
    draft.extras &&
    mapValues(draft.extras, (value, key) =>
      (ranges[key]?.[0] ?? 0) > 0 ? bounded(key, value, 'positive', 1) : bounded(key, value, 'real', 0),
    );
  const states = draft.states.map((state, s) => {
    const { name, reward, criticError, init, values, policies } = state;
    const of = draft.states.length > 1 ? ` of ${name}` : '';
    return {
      ...state,
      ...(!state.terminal && {
        reward: turnFormula(reward, `reward${of}`, turn),
        ...(criticError && { criticError: turnFormula(criticError, `critic error${of}`, turn) }),
        row: turnRow(draft, s, turn),
        init: turnInit(init, `init${of}`, sigma, turn),
      }),
      values: mapValues(values, (value, key) => turn(knob(`${key}${of}`, value, 'real', 0))),
      policies: mapValues(policies, (policy, key) => turnInit(policy, `${key}${of}`, sigma, turn)),
    };
  });
  const start = draft.start && turnStart(draft.start, turn);
  return { ...draft, gamma, tau, beta, eta, extras, states, start };
}

export function knobsOf(draft: Draft, ranges: Ranges = {}): Knob[] {
  const knobs: Knob[] = [];
  turnKnobs(draft, ranges, (found) => {
    knobs.push(found);
    return found.value;
  });
  return knobs;
}

/** `values` has one entry for each of `knobsOf(draft)`. */
export function withValues(draft: Draft, values: readonly number[]): Draft {
  let next = 0;
  return turnKnobs(draft, {}, () => values[next++]);
}

export function withValue(draft: Draft, index: number, value: number): Draft {
  let next = 0;
  return turnKnobs(draft, {}, (found) => (next++ === index ? value : found.value));
}
