import { REALS, type Interval } from '../formula/interval.js';
import { INPUT_NAMES, type InputName } from '../problem/problem.js';
import type { Mdp } from '../problem/mdp.js';
import { rewardGauge, type Evaluate, type RewardQuantity } from './gauge.js';
import { initialBounds } from './initial.js';
import { rowGauge } from './row-gauges.js';

export interface Input {
  readonly value: number;
  readonly source: 'proved' | 'declared' | 'estimated';
}

/**
 * The paper's seven inputs, and two for the sharpened theorem: osc_r = sup r - inf r, and k_P, the largest total
 * variation distance between the rows of two actions in one state.
 */
export type Inputs = Record<InputName | 'osc_r' | 'k_P', Input>;

/** All that the theorems know of a problem. */
export type Setting = Pick<Mdp, 'gamma' | 'tau' | 'beta' | 'd'> & Record<keyof Inputs, number>;

/** Upper bounds on suprema over all states and actions. */
export type Suprema = Record<RewardQuantity | 'G_p' | 'L_p' | 'k_P', Input>;

function valuesOf<Name extends string>(inputs: Record<Name, Input>): Record<Name, number> {
  const entries = Object.entries<Input>(inputs).map(([name, { value }]) => [name, value]);
  return Object.fromEntries(entries) as Record<Name, number>;
}

export function settingOf({ gamma, tau, beta, d }: Mdp, inputs: Inputs): Setting {
  return { gamma, tau, beta, d, ...valuesOf(inputs) };
}

function derived(value: number, ...from: Input[]): Input {
  const sources = from.map(({ source }) => source);
  return {
    value,
    source: (['estimated', 'declared'] as const).find((weak) => sources.includes(weak)) ?? 'proved',
  };
}

/** Completes the suprema with the initial policy's two inputs. Declared constants win. */
export function inputsFrom(mdp: Mdp, { r, minus_r, ...derivatives }: Suprema): Inputs {
  const found = { R_max: derived(Math.max(r.value, minus_r.value), r, minus_r), ...derivatives };
  const declared: Partial<Inputs> = {};
  for (const name of INPUT_NAMES) {
    const value = mdp.declared[name];
    if (value !== undefined) declared[name] = { value, source: 'declared' };
  }
  const { R_max, G_r, L_r, G_p, L_p, k_P } = { ...found, ...declared };
  const range = derived(Math.max(0, r.value + minus_r.value), r, minus_r);
  const isNarrower = range.value <= 2 * R_max.value && range.source === 'proved';
  const osc_r = isNarrower ? range : derived(2 * R_max.value, R_max);

  const { gamma, tau, beta, d } = mdp;
  const initial = initialBounds(mdp, {
    gamma,
    tau,
    beta,
    d,
    ...valuesOf({ G_r, L_r, G_p, L_p, osc_r, k_P }),
  });
  const basis = mdp.states.some(({ init }) => init === 'optimal') ? [osc_r, G_r, G_p] : [];
  const largest = (name: 'K_0' | 'M_0'): Input =>
    declared[name] ?? derived(Math.max(...initial.map((state) => state[name].hi)), ...basis);
  return { R_max, G_r, L_r, G_p, L_p, K_0: largest('K_0'), M_0: largest('M_0'), osc_r, k_P };
}

/** Bounds from one pass of interval arithmetic over all of R^d. Infinite where that cannot bound a formula. */
export function suprema(mdp: Mdp): Suprema {
  const everywhere = Array<Interval>(mdp.d).fill(REALS);
  const evaluate: Evaluate = (tape) => tape.evaluate(everywhere);
  const readings = mdp.states.map(({ reward, row }) => ({
    ...rewardGauge(reward).read(evaluate),
    ...rowGauge(row).read(evaluate),
  }));
  const largest = (name: keyof Suprema): Input => ({
    value: Math.max(...readings.map((reading) => reading[name].hi)),
    source: 'proved',
  });
  return {
    r: largest('r'),
    minus_r: largest('minus_r'),
    G_r: largest('G_r'),
    L_r: largest('L_r'),
    G_p: largest('G_p'),
    L_p: largest('L_p'),
    k_P: { value: Math.min(1, largest('k_P').value), source: 'proved' },
  };
}

/** True upper bounds, quick enough for every generated case. */
export function cheapInputs(mdp: Mdp): Inputs {
  return inputsFrom(mdp, suprema(mdp));
}
