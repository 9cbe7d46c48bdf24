// Random problems with one action coordinate, from fast-check's own combinators. Nothing here uses src/generate.
// They are drawn in natural units: rewards in tau, and actions in sigma = sqrt(tau/beta).
import fc from 'fast-check';
import { compile } from '../src/problem/compile.js';
import { problemFromData } from '../src/problem/read.js';
import { gridOf } from '../src/reference/grid.js';
import { modelOf } from '../src/reference/model.js';
import { gibbs, initialPolicy, optimalValue } from '../src/reference/paper.js';

/** Hundredths, which are drawn evenly and shrink toward 0. */
export const between = (least: number, most: number) =>
  fc.integer({ min: Math.round(100 * least), max: Math.round(100 * most) }).map((n) => n / 100);

export const MOST_STATES = 4;

/**
 * With x = a/sigma, the reward is tau (level + height sin(frequency x + phase)). The next state is `up` with
 * probability (1 + control sin(frequency x))/2, and otherwise `down`. The first policy is x ~ N(mean, std^2).
 */
const states = (strength: number) =>
  fc.record({
    level: between(-strength, strength),
    height: between(0, strength),
    frequency: between(0.5, 2),
    phase: between(-3, 3),
    control: between(-1, 1),
    up: fc.nat(MOST_STATES - 1),
    down: fc.nat(MOST_STATES - 1),
    mean: between(-3, 3),
    std: between(0.5, 1.2),
  });

const problemsWith = (strength: number, gamma: fc.Arbitrary<number>, beta: fc.Arbitrary<number>) =>
  fc.record({
    gamma,
    beta,
    tau: between(0.1, 3),
    states: fc.array(states(strength), { minLength: 1, maxLength: MOST_STATES }),
  });

/** Weak rewards, a short horizon and a weak penalty: here the paper's constants are close to the truth. */
export const mildProblems = problemsWith(0.05, between(0.01, 0.1), between(0.05, 0.25));
export const problems = fc.oneof(mildProblems, problemsWith(1.5, between(0.01, 0.9), between(0.1, 5)));

export type Drawn = typeof problems extends fc.Arbitrary<infer Value> ? Value : never;

export function mdpOf({ gamma, tau, beta, states }: Drawn) {
  const sigma = Math.sqrt(tau / beta);
  const wave = (frequency: number, phase = 0) => `sin(${frequency / sigma}*a + ${phase})`;
  const transitions = states.map(({ control, frequency, ...to }) => {
    const [up, down] = [to.up % states.length, to.down % states.length];
    return up === down ? { [up]: 1 } : { [up]: `(1 + ${control}*${wave(frequency)})/2`, [down]: 'rest' };
  });
  const reward = states.map((s) => `${tau}*(${s.level} + ${s.height}*${wave(s.frequency, s.phase)})`);
  const init = { ...states.map(({ mean, std }) => ({ mean: sigma * mean, std: sigma * std })) };
  return compile(problemFromData({ states: states.length, gamma, tau, beta, reward, transitions, init }));
}

/** The bounds that the paper assumes, which are known here by construction. */
export function boundsOf({ tau, beta, states }: Drawn) {
  const sigma = Math.sqrt(tau / beta);
  const most = (of: (state: Drawn['states'][number]) => number) => Math.max(...states.map(of));
  return {
    R_max: most(({ level, height }) => tau * (Math.abs(level) + height)),
    G_r: most(({ height, frequency }) => tau * height * (frequency / sigma)),
    L_r: most(({ height, frequency }) => tau * height * (frequency / sigma) ** 2),
    G_p: most(({ control, frequency }) => Math.abs(control) * (frequency / sigma)),
    L_p: most(({ control, frequency }) => Math.abs(control) * (frequency / sigma) ** 2),
    K_0: most(({ mean, std }) => (mean ** 2 + std ** 2 - 1) / 2 - Math.log(std)),
    M_0: most(({ mean, std }) => sigma ** 2 * (mean ** 2 + std ** 2)),
  };
}

/** The grid below resolves the noise of a step if eta beta is at least this. */
export const LEAST_STEP = 0.01;
/** A bound on the error of a value on that grid. problems.test.ts holds it against the reference's own estimate. */
export const TOLERANCE = 1e-8;

/** The problem on the reference's grid, with its optimal value and its first policy. */
export function setUp(drawn: Drawn) {
  const model = modelOf(mdpOf(drawn), gridOf(1, 12 * Math.sqrt(drawn.tau / drawn.beta), 240));
  const V_star = optimalValue(model);
  return { model, V_star, pi_0: initialPolicy(model, gibbs(model, V_star)) };
}
