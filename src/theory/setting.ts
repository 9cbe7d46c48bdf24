import { mapValues } from '../base/records.js';
import type { Mdp } from '../problem/mdp.js';
import type { InputName } from '../problem/problem.js';

export const INPUT_SOURCES = ['proved', 'declared', 'estimated'] as const;

export interface Input {
  readonly value: number;
  readonly source: (typeof INPUT_SOURCES)[number];
}

/**
 * The paper's seven inputs, and two for the sharpened theorem: osc_r = sup r - inf r, and k_P, the largest total
 * variation distance between the rows of two actions in one state.
 */
export type Inputs = Record<InputName | 'osc_r' | 'k_P', Input>;

/** All that the theorems know of a problem. */
export type Setting = Pick<Mdp, 'gamma' | 'tau' | 'beta' | 'd'> & Record<keyof Inputs, number>;

export function valuesOf<Name extends string>(inputs: Record<Name, Input>): Record<Name, number> {
  return mapValues<Input, number>(inputs, ({ value }) => value) as Record<Name, number>;
}

export function settingOf({ gamma, tau, beta, d }: Mdp, inputs: Inputs): Setting {
  return { gamma, tau, beta, d, ...valuesOf(inputs) };
}
