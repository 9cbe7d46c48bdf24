import { addScaled, supNorm } from '../../base/arrays.js';
import { lazy, memoised } from '../../base/lazy.js';
import { constant } from '../../formula/fold.js';
import { drawMixture } from '../../generate/mixtures.js';
import { referenceGaussian, type Mdp, type Mixture } from '../../problem/mdp.js';
import { referenceStd } from '../../problem/problem.js';
import { massError } from '../../engine/error-model.js';
import type { Law } from '../../engine/law.js';
import { klToReference } from '../../engine/measures.js';
import type { Solver } from '../../engine/solver.js';
import { gridFor } from '../../engine/grid/spacing.js';
import { measured, type Reading } from '../evaluate.js';
import { PROBLEM_NAMES } from '../names/constants.js';
import { defineScene, type Extras, type Context } from '../scene.js';

interface GaussianView {
  readonly mdp: Mdp;
  readonly share: number;
  solver(): Solver;
  /** By state: pi_0, and the law of Y = X + sigma xi. */
  mu(): readonly Law[];
  smoothed(): readonly Law[];
}

/** Without rewards or motion, Q at V = 0 is the penalty alone, and the optimal policy is rho_beta. */
const emptied = memoised((mdp: Mdp): Mdp => ({
  ...mdp,
  states: mdp.states.map((state, s) => ({
    ...state,
    reward: constant(0),
    row: { kind: 'probabilities', targets: [], terms: [], rest: s },
    terminal: false,
  })),
}));

function gaussianViews(context: Context, { share, blur, noise }: Extras): GaussianView[] {
  const { mdp } = context;
  const solver = lazy(() => context.solver(emptied(mdp)));
  const sigma = referenceStd(mdp);

  const mixtures = mdp.states.map(({ init }) => (init === 'optimal' ? [referenceGaussian(mdp)] : init));
  const smooth = (parts: Mixture): Mixture =>
    parts.map((part) => ({ ...part, std: part.std.map((std) => Math.hypot(blur * std, noise * sigma)) }));
  const mu = lazy(() => solver().policyOf(mixtures));
  return [{ mdp, share, solver, mu, smoothed: lazy(() => solver().policyOf(mixtures.map(smooth))) }];
}

/** The error of an integral whose natural size is `unit`. */
function integrated({ solver }: GaussianView, values: readonly number[], unit: number): Reading {
  return measured(values, massError(solver().accuracy) * (unit + supNorm(values)));
}

/** log int exp(-(1 - share) beta |a|^2/(2 tau)) da, as a soft maximum over one or two coordinates, and by Fubini. */
function logIntegral(view: GaussianView, share: number): Reading {
  const solver = view.solver();
  const { mdp, accuracy } = solver;
  const coordinates = mdp.d > 1 ? [0, 1] : [0];
  const variance = referenceStd(mdp) ** 2 / (1 - share);
  const reach = Math.sqrt(2 * (accuracy.depth + 4) * variance);
  const grid = gridFor(
    { mdp, state: mdp.states[0], coordinates },
    coordinates.map(() => ({ lo: -reach, hi: reach })),
    coordinates.map(() => 1 / variance),
    accuracy,
  );
  const Q = addScaled(
    new Float64Array(grid.size),
    1 - share,
    solver.actionValue(grid, new Float64Array(mdp.states.length)),
  );
  return integrated(view, [(mdp.d / coordinates.length) * (solver.softMaximum(Q, grid) / mdp.tau)], mdp.d);
}

type Laws = (view: GaussianView) => readonly Law[];

const momentOf =
  (laws: Laws) =>
  (view: GaussianView): Reading =>
    integrated(
      view,
      laws(view).map((law) => view.solver().secondMoment(law)),
      0,
    );

const divergenceOf =
  (laws: Laws) =>
  (view: GaussianView): Reading =>
    integrated(
      view,
      laws(view).map((law) => klToReference(view.solver(), law)),
      view.mdp.d,
    );

export const gaussianScene = defineScene<GaussianView>({
  id: 'gaussian',
  about:
    'A mixture of Gaussians mu in up to 100 dimensions, and a mixture or a set of atoms X with noise added.',
  aboutMdp: false,
  draw: drawMixture,
  views: (_, context, extras) => gaussianViews(context, extras),
  extras: {
    share: { meaning: 'c, as a share of beta/(2 tau)', range: [-4, 0.99] },
    blur: { meaning: "the widths of X's parts, as a share of those of mu; 0 gives atoms", range: [0, 1] },
    noise: { meaning: 'sigma, in units of sqrt(tau/beta)', range: [0.05, 10] },
  },
  quantities: {
    ...PROBLEM_NAMES,
    c: { meaning: 'the coefficient in exp(c |a|^2)', formula: 'share*beta/(2*tau)' },
    sigma: { meaning: 'the standard deviation of the added noise', formula: 'noise*sqrt(tau/beta)' },
    log_integral: {
      meaning: 'log of the integral of exp(-beta |a|^2/(2 tau)), by quadrature',
      read: (view) => logIntegral(view, 0),
    },
    log_tilted_integral: {
      meaning: 'the same with exp(c |a|^2) under the integral',
      read: (view) => logIntegral(view, view.share),
    },
    log_mgf: { meaning: 'log E exp(c |A|^2) under rho_beta', formula: 'log_tilted_integral - log_integral' },
    moment: { meaning: 'E|A|^2 under mu', read: momentOf(({ mu }) => mu()) },
    KL_ref: { meaning: 'the KL from mu to rho_beta', read: divergenceOf(({ mu }) => mu()) },
    moment_Y: { meaning: 'E|Y|^2, for Y = X + sigma xi', read: momentOf(({ smoothed }) => smoothed()) },
    KL_Y: {
      meaning: 'the KL from the law of Y to rho_beta',
      read: divergenceOf(({ smoothed }) => smoothed()),
    },
  },
});
