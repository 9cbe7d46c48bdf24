import { isSame } from '../formula/fold.js';
import { add, point } from '../formula/intervals/interval.js';
import type { Mdp } from '../problem/mdp.js';
import type { InputName } from '../problem/problem.js';
import { boundsOfMixture, boundsOfOptimal } from './initial.js';
import { type Input, type Inputs, valuesOf } from './setting.js';
import { supremaOf } from './suprema/by-block.js';
import { DERIVATIVES, type Quantity } from './suprema/suprema.js';

function derived(value: number, ...from: Input[]): Input {
  const sources = from.map(({ source }) => source);
  return {
    value,
    source: (['estimated', 'declared'] as const).find((weak) => sources.includes(weak)) ?? 'proved',
  };
}

/** Completes the suprema with the initial policy's two inputs. Declared constants win. */
export function inputsFrom(mdp: Mdp, supremum: (quantity: Quantity) => Input): Inputs {
  const declaredOr = (name: InputName, find: () => Input): Input => {
    const value = mdp.declared[name];
    return value === undefined ? find() : { value, source: 'declared' };
  };
  const [r, minus_r] = [supremum('r'), supremum('minus_r')];
  const R_max = declaredOr('R_max', () => derived(Math.max(0, r.value, minus_r.value), r, minus_r));
  const [G_r, L_r, G_p, L_p] = DERIVATIVES.map((name) => declaredOr(name, () => supremum(name)));
  const k_P = derived(Math.min(1, supremum('k_P').value));
  const isFlat = mdp.states.every(
    ({ reward }) => reward.kind === 'constant' && isSame(reward, mdp.states[0].reward),
  );
  const range = derived(isFlat ? 0 : Math.max(0, add(point(r.value), point(minus_r.value)).hi), r, minus_r);
  const isNarrower = range.value <= 2 * R_max.value && range.source === 'proved';
  const osc_r = isNarrower ? range : derived(2 * R_max.value, R_max);

  const { gamma, tau, beta, d } = mdp;
  const regularity = { gamma, tau, beta, d, ...valuesOf({ G_r, L_r, G_p, L_p, osc_r, k_P }) };
  const initial = mdp.states.map(({ init }) =>
    init === 'optimal' ? boundsOfOptimal(regularity) : boundsOfMixture(init, mdp),
  );
  const basis = mdp.states.some(({ init }) => init === 'optimal') ? [osc_r, G_r, G_p] : [];
  const largest = (name: 'K_0' | 'M_0'): Input =>
    declaredOr(name, () => derived(Math.max(...initial.map((state) => state[name].hi)), ...basis));
  return { R_max, G_r, L_r, G_p, L_p, K_0: largest('K_0'), M_0: largest('M_0'), osc_r, k_P };
}

/** True upper bounds from one pass over all of R^d, quick enough for every generated case. They may be infinite. */
export function cheapInputs(mdp: Mdp): Inputs {
  return inputsFrom(
    mdp,
    supremaOf(mdp, (suprema, quantity) => ({ value: suprema.firstBound(quantity), source: 'proved' })),
  );
}
