/** A symmetry as a claim: a run on the changed MDP is the one predicted from runs on the originals. */
import { lazy } from '../../src/base/lazy.js';
import { defineClaim, type Claim } from '../../src/claims/claim.js';
import { measured } from '../../src/claims/evaluate.js';
import { defineScene, type Quantities, type Setting } from '../../src/claims/scene.js';
import type { Limits } from '../../src/generate/case.js';
import { Dice } from '../../src/generate/dice.js';
import { drawProblem } from '../../src/generate/problems.js';
import type { Mdp } from '../../src/problem/mdp.js';
import { klToGibbs } from '../../src/engine/measures.js';
import { marginalsByState } from '../../src/engine/moments.js';

/** One state of one iterate. */
export interface Seen {
  readonly V: number;
  readonly V_star: number;
  readonly KL: number;
  readonly moment: number;
  readonly mean: readonly number[];
}

export interface Image {
  readonly mdp: Mdp;
  /** The changed MDP's step size, as a multiple of the originals'. */
  readonly stretch?: number;
  readonly closedForms?: boolean;
  readonly originals: readonly Mdp[];
  /** From each original's states at the step k, the changed MDP's. */
  predict(seen: readonly (readonly Seen[])[], k: number, eta: number): readonly Seen[];
}

const STEPS = 3;

/** By step and state, with the error floor of the values. */
function run({ solver: solverFor }: Setting, mdp: Mdp, eta: number, closedForms?: boolean) {
  const solver = solverFor(mdp, { closedForms });
  const optimum = solver.optimalValue();
  const steps: Seen[][] = [];
  let floor = solver.errorFloor(optimum);
  for (let policy = solver.initialPolicy(); ;) {
    const V = solver.evaluate(policy);
    const KL = klToGibbs(solver, policy, V);
    floor = Math.max(floor, solver.errorFloor(V));
    const moment = solver.perState(policy, (law) => solver.secondMoment(law));
    const seen = marginalsByState(solver.partition, policy).map(({ mean }, s) => ({
      V: V[s],
      V_star: optimum[s],
      KL: KL[s],
      moment: moment[s],
      mean,
    }));
    if (steps.push(seen) > STEPS) return { steps, floor };
    policy = solver.step(policy, V, eta);
  }
}

/** Each number that is compared, and its natural size. Offsets keep a number that vanishes from being undecided. */
const MEASURES: Record<string, (seen: Seen, mdp: Mdp) => readonly [value: number, unit: number]> = {
  V: ({ V }, { tau }) => [V, tau],
  V_star: ({ V_star }, { tau }) => [V_star, tau],
  KL: ({ KL }, { d }) => [KL + d, d],
  moment: ({ moment }) => [moment, moment],
  mean: ({ mean, moment }) => [
    mean.reduce((x, m, c) => x + m / (c + 1), 2 * Math.sqrt(moment)),
    Math.sqrt(moment),
  ],
};

type View = Record<'actual' | 'predicted', () => readonly Seen[]> & { mdp: Mdp; floor(): number };

const quantities: Quantities<View> = Object.fromEntries(
  Object.entries(MEASURES).flatMap(([name, measure]) =>
    (['actual', 'predicted'] as const).map((side) => {
      const read = (view: View) =>
        view[side]().flatMap((seen) => {
          const [value, unit] = measure(seen, view.mdp);
          return measured(value, (view.floor() * unit) / view.mdp.tau);
        });
      return [`${side}_${name}`, { meaning: `the ${side} ${name}`, read }];
    }),
  ),
);

/** `change` takes what numbers it needs from its dice, which depend on the case alone. */
export function symmetry(title: string, change: (mdp: Mdp, dice: Dice) => Image, limits: Limits = {}): Claim {
  const scene = defineScene<View>({
    id: title,
    about: `A random MDP and its image, each run for ${STEPS} steps.`,
    quantities,
    extras: { salt: { meaning: 'chooses the change', range: [0, 1e6] } },
    draw(dice) {
      // A terminal state pins the level of V, which most of these changes move.
      const problem = drawProblem(dice, { ...limits, endless: true }, { ordinary: 85, extremal: 15 });
      const eta = dice.scale(0.05 / problem.beta, 1.2 / problem.beta);
      return { problem, eta, horizon: { steps: 0 }, extras: { salt: dice.integer(0, 1e6) } };
    },
    views(drawn, setting, { salt }) {
      const eta = drawn.eta as number;
      const { mdp, stretch = 1, closedForms, originals, predict } = change(setting.mdp, Dice.of(salt));
      const changed = lazy(() => run(setting, mdp, stretch * eta, closedForms));
      const plain = lazy(() => originals.map((original) => run(setting, original, eta)));
      const floor = () =>
        plain().reduce(
          (total, each, j) => total + (each.floor * mdp.tau) / originals[j].tau,
          changed().floor,
        );
      return Array.from({ length: STEPS + 1 }, (_, k) => ({
        place: { k },
        mdp,
        floor,
        actual: () => changed().steps[k],
        predicted: () =>
          predict(
            plain().map(({ steps }) => steps[k]),
            k,
            eta,
          ),
      }));
    },
  });
  const statement = Object.keys(MEASURES).map((name) => `actual_${name} == predicted_${name}`);
  return defineClaim({ id: 'symmetry', equation: '16', title, scene, statement });
}
