import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { constant } from '../../src/formula/fold.js';
import { cases } from '../../src/generate/arbitrary.js';
import { drawProblem } from '../../src/generate/problems.js';
import { mdpOf } from '../../src/generate/derived.js';
import type { Mdp } from '../../src/problem/mdp.js';
import { BUDGET } from '../../src/verify/check/round.js';
import { caseAt } from '../../src/verify/sample.js';
import { checkCase } from '../../src/verify/trial.js';
import { Solver } from '../../src/engine/solver.js';
import * as maps from './symmetry-maps.js';
import { action, linksOf, mapParts, mapStates, rowOf, sum, times, type Link } from './symmetry-maps.js';
import { symmetry, type Image, type Seen } from './symmetry.js';

/** An image with the same states, in each of which what is seen changes as given. */
const statewise = (original: Mdp, mdp: Mdp, change: (seen: Seen, s: number) => Partial<Seen>): Image => ({
  mdp,
  originals: [original],
  predict: ([states]) => states.map((seen, s) => ({ ...seen, ...change(seen, s) })),
});

const raised = ({ V, V_star }: Seen, by: number) => ({ V: V + by, V_star: V_star + by });

const rewardShift = symmetry('a constant added to r adds its discounted sum to V', (mdp, dice) => {
  const c = dice.sign() * mdp.tau * dice.scale(0.1, 30);
  const image = mapStates(mdp, ({ reward }) => ({ reward: sum(reward, constant(c)) }));
  return statewise(mdp, image, (seen) => raised(seen, c / (1 - mdp.gamma)));
});

const rewardUnits = symmetry('scaling r, beta, tau and 1/eta together scales V', (mdp, dice) => {
  const l = dice.scale(0.01, 100);
  const scaled = mapStates(mdp, ({ reward }) => ({ reward: times(l, reward) }));
  const image = { ...scaled, tau: l * mdp.tau, beta: l * mdp.beta };
  return { ...statewise(mdp, image, ({ V, V_star }) => ({ V: l * V, V_star: l * V_star })), stretch: 1 / l };
});

const actionUnits = symmetry('a change in the unit of actions adds a constant to V', (mdp, dice) => {
  const unit = dice.scale(0.01, 100);
  const convert = (xs: readonly number[]) => xs.map((x) => unit * x);
  const image = mapStates({ ...mdp, beta: mdp.beta / unit ** 2 }, (state) => ({
    ...maps.substituted(state, (c) => times(1 / unit, action(c))),
    init: mapParts(state, ({ mean, std }) => ({ mean: convert(mean), std: convert(std) })),
  }));
  const change = (seen: Seen) => ({
    ...raised(seen, (mdp.tau * mdp.d * Math.log(unit)) / (1 - mdp.gamma)),
    mean: convert(seen.mean),
    moment: unit ** 2 * seen.moment,
  });
  return { ...statewise(mdp, image, change), stretch: unit ** 2 };
});

const rotation = symmetry(
  'rotating or reflecting the actions, differently in each state, changes no value',
  (drawn, dice) => {
    // Only a round Gaussian keeps independent coordinates when it turns. A shrunk case may have one coordinate.
    const mdp = mapStates(drawn, (state) => ({
      init: mapParts(state, ({ std }) => ({ std: std.map(() => std[0]) })),
    }));
    const matrices = mdp.states.map(() => {
      const [angle, sign] = [dice.between(0, 6.2), dice.sign()];
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      return mdp.d === 1
        ? [[sign]]
        : [
            [cos, -sin],
            [sign * sin, sign * cos],
          ];
    });
    const turned = (x: readonly number[], s: number) =>
      matrices[s].map((row) => row.reduce((total, entry, c) => total + entry * x[c], 0));
    const image = mapStates(mdp, (state, s) => ({
      ...maps.substituted(state, (c) => sum(...matrices[s].map((row, j) => times(row[c], action(j))))),
      init: mapParts(state, ({ mean }) => ({ mean: turned(mean, s) })),
    }));
    return statewise(mdp, image, ({ mean }, s) => ({ mean: turned(mean, s) }));
  },
  { d: [2, 2], states: [2, 3] },
);

const permutation = symmetry('renumbering the states renumbers everything', (mdp, dice) => {
  const unused = [...mdp.states.keys()];
  const order = mdp.states.map(() => unused.splice(dice.integer(0, unused.length - 1), 1)[0]);
  const states = order.map((s) => ({
    ...mdp.states[s],
    row: rowOf(linksOf(mdp.states[s].row).map(([target, p]) => [order.indexOf(target), p])),
  }));
  return {
    mdp: maps.withStates(mdp, states),
    originals: [mdp],
    predict: ([seen]) => order.map((s) => seen[s]),
  };
});

const duplication = symmetry(
  'a copy of a state behaves as the state, however they share the inflow',
  (mdp, dice) => {
    const copied = dice.integer(0, mdp.states.length - 1);
    const states = [...mdp.states, mdp.states[copied]].map((state) => {
      const share = dice.between(0, 1);
      const split = ([target, p]: Link): Link[] =>
        target === copied
          ? [
              [copied, times(1 - share, p)],
              [mdp.states.length, times(share, p)],
            ]
          : [[target, p]];
      return { ...state, row: rowOf(linksOf(state.row).flatMap(split)) };
    });
    return {
      mdp: maps.withStates(mdp, states),
      originals: [mdp],
      predict: ([seen]) => [...seen, seen[copied]],
    };
  },
);

const shaping = symmetry('shaping the reward by a potential subtracts it from V', (mdp, dice) => {
  const potential = mdp.states.map(() => mdp.tau * dice.between(-5, 5));
  const image = mapStates(mdp, ({ reward, row }, s) => {
    const ahead = linksOf(row).map(([target, p]) => times(mdp.gamma * potential[target], p));
    return { reward: sum(reward, ...ahead, constant(-potential[s])) };
  });
  return statewise(mdp, image, (seen, s) => raised(seen, -potential[s]));
});

const joined = (x: Seen, y: Seen): Seen => ({
  V: x.V + y.V,
  V_star: x.V_star + y.V_star,
  KL: x.KL + y.KL,
  moment: x.moment + y.moment,
  mean: [...x.mean, ...y.mean],
});

const SMALL = { d: [1, 1], states: [2, 2] } as const;

const independence = symmetry(
  'the values of independent MDPs add',
  (drawn, dice) => {
    const { gamma, tau, beta } = drawn;
    const other = drawProblem(dice, { ...SMALL, tau: [tau, tau], beta: [beta, beta] }, { ordinary: 1 });
    const [first, second] = [drawn, mdpOf({ ...other, gamma, tau, beta })].map(maps.withMixtures);
    return {
      mdp: maps.product(first, second),
      originals: [first, second],
      predict: ([left, right]) => left.flatMap((x) => right.map((y) => joined(x, y))),
    };
  },
  SMALL,
);

const dummy = symmetry(
  'a coordinate that nothing depends on follows the Gaussian recursion, though it is on the grid',
  (drawn, dice) => {
    const mdp = maps.withMixtures(drawn);
    const { gamma, tau, beta } = mdp;
    const unit = tau / beta;
    const [m0, v0] = [dice.between(-2, 2) * Math.sqrt(unit), dice.scale(0.4, 2) * unit];
    const init = [{ weight: 1, mean: [m0], std: [Math.sqrt(v0)] }];
    const idle = maps.withStates(
      mdp,
      [{ name: '', reward: constant(0), row: rowOf([[0, constant(1)]]), init }],
      1,
    );
    function gaussian(k: number, eta: number): Seen {
      const shrink = (1 - eta * beta) ** k;
      const limit = unit / (1 - (eta * beta) / 2);
      const [m, v] = [shrink * m0, limit + shrink ** 2 * (v0 - limit)];
      const KL = ((m * m + v) / unit - 1 - Math.log(v / unit)) / 2;
      const V_star = (tau * Math.log(2 * Math.PI * unit)) / (2 * (1 - gamma));
      return { V: V_star - (tau * KL) / (1 - gamma), V_star, KL, moment: m * m + v, mean: [m] };
    }
    return {
      mdp: maps.product(mdp, idle),
      closedForms: false,
      originals: [mdp],
      predict: ([seen], k, eta) => seen.map((x) => joined(x, gaussian(k, eta))),
    };
  },
  { d: [1, 1], states: [1, 3] },
);

describe('exact symmetries of the update', () => {
  // These put two coordinates on a grid, which costs a hundred times more.
  const costly = [rotation, independence, dummy];

  it.each([rewardShift, rewardUnits, actionUnits, permutation, duplication, shaping, ...costly])(
    '$id: $title',
    (claim) => {
      const numRuns = costly.includes(claim) ? 6 : 20;
      let held = 0;
      const neverRefuted = fc.property(cases(claim.scene), (drawn) => {
        const { verdict, violations } = checkCase(claim, drawn, { budget: BUDGET.random });
        expect(violations.slice(0, 1)).toEqual([]);
        if (verdict === 'held') held++;
      });
      fc.assert(neverRefuted, { seed: 1, numRuns });
      expect(held).toBeGreaterThanOrEqual(numRuns / 4);
    },
  );

  it('expose a step whose noise ignores the temperature', () => {
    class Untempered extends Solver {
      override noiseVariance(eta: number) {
        return 2 * eta;
      }
    }
    const drawn = caseAt(rewardUnits.scene, 1, 0);
    const outcome = checkCase(rewardUnits, drawn, { solver: (...args) => new Untempered(...args) });
    expect(outcome.verdict).toBe('refuted');
  });
});
