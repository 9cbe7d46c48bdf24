// Runs random formulas of the kind that modellers write, as rewards, logits and probabilities, and compares V* with a
// quadrature of the formula as it is written. Build first.
//   node bench/formulas.mjs [COUNT = 500] [SEED = 1] [DIST = dist]
import console from 'node:console';
import { resolve } from 'node:path';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import { all, create } from 'mathjs';
import seedrandom from 'seedrandom';

const [count = 500, seed = '1', dist = 'dist'] = process.argv.slice(2);
const { problemFromData, runWpg } = await import(pathToFileURL(resolve(dist, 'index.js')));
const random = seedrandom(seed);
const pick = (items) => items[Math.floor(random() * items.length)];

/**
 * X is real and grows at most linearly, U lies in (0, 1), and P is positive and grows at most linearly. E is positive
 * and may grow exponentially. The logarithm of each of the last three is nearly always an X. C is a positive number, W is one
 * below 1, and A is affine. Within one rule, x, u, p and e each repeat one formula.
 */
const GRAMMAR = {
  X: [
    ...[
      'X + X',
      'X - X',
      'W*X',
      '-X',
      'U*X',
      'U',
      'P',
      'log(U)',
      'log(P)',
      'log(E)',
      'log1p(E)',
      'log1p(-U)',
    ],
    ...['tanh(X)', 'atan(X)', 'erf(X)', 'sin(A)', 'cos(A)', 'exp(-A^2)', 'log(cosh(X))', 'log(1 + X^2)'],
    ...['u*log(u)', '-u*log(u) - (1 - u)*log(1 - u)', 'log(u/(1 - u))', 'log(1 - tanh(X)^2 + 1e-6)'],
    ...[
      '(exp(x) - exp(-x))/(exp(x) + exp(-x))',
      'sinh(x)/cosh(x)',
      'log(x + sqrt(x^2 + 1))',
      'x/sqrt(1 + x^2)',
    ],
    ...['x/(1 + exp(-x))', '0.5*x*(1 + erf(x/sqrt(2)))', 'log(exp(X) + exp(X) + exp(X))', 'expm1(-P)'],
  ],
  U: [
    ...[
      'sigmoid(X)',
      '1/(1 + exp(-X))',
      'exp(x)/(1 + exp(x))',
      '(1 + tanh(X))/2',
      '1 - U',
      'U*U',
      'U^C',
      'sqrt(U)',
    ],
    ...[
      'e/(e + E)',
      'e/(e + E + E)',
      'p/(C + p)',
      'exp(-P)',
      '1 - exp(-P)',
      '1 - exp(-E)*W',
      'tanh(P)',
      '-expm1(-P)',
    ],
    ...['0.3*U + 0.7*U', '0.05 + 0.9*U', '1 - (1 - U)^3', '0.5 + atan(X)/pi', 'W/cosh(X)', 'W/(1 + X^2)'],
    ...['(1 + erf(log(1 + p)))/2'],
  ],
  P: [
    ...[
      'softplus(X)',
      'log(1 + exp(X))',
      'log1p(exp(X))',
      'log(1 + E)',
      'sqrt(X^2 + W)',
      '(x + sqrt(x^2 + W))/2',
    ],
    ...['C*U', 'P + P', 'P^W', 'sqrt(P)', 'log(1 + P)', '-log(U)', 'P*U', 'softplus(x) - softplus(x - C)'],
  ],
  E: ['exp(X)', 'exp(X)', 'cosh(X)', 'E + E', 'C + E', 'E*E', 'E/E', 'E^W', '2^X', 'P', 'U', 'expm1(U)'],
};
const LEAVES = {
  X: ['A'],
  U: ['sigmoid(A)', '1/(1 + exp(-A))'],
  P: ['softplus(A)', 'log(1 + exp(A))'],
  E: ['exp(A)'],
};

function draw(kind, depth) {
  if (kind === 'C') return pick(['0.5', '1.5', '2', '3']);
  if (kind === 'W') return pick(['0.1', '0.3', '0.5', '0.8']);
  if (kind === 'A')
    return `(${pick(['a', 'a', '-a', '2*a', '0.5*a', '-3*a'])}${pick(['', '', ' - 1', ' + 0.5'])})`;
  const repeated = {};
  const part = (letter) => draw(letter.toUpperCase(), depth - 1 - Math.floor(2 * random()));
  const rule = pick((depth > 0 ? GRAMMAR : LEAVES)[kind]);
  const text = rule.replace(/\b[XUPECWAxupe]\b/g, (letter) =>
    letter < 'a' ? part(letter) : (repeated[letter] ??= part(letter)),
  );
  return rule === 'A' ? text : `(${text})`;
}

const [gamma, tau, beta] = [0.9, 0.2, 0.5];

/** In state 0 the formula is the reward, or sets the chance of moving to state 1, which pays 1 and leads back. */
const ROLES = {
  reward: {
    kind: 'X',
    keys: (f) => ({ reward: [`0.3*${f}`, 1], transitions: [{ 1: 1 }, { 0: 1 }] }),
    terms: (y) => [0.3 * y, 1],
  },
  logit: {
    kind: 'X',
    keys: (f) => ({ reward: [0, 1], logits: [{ 0: 0, 1: f }, { 0: 0 }] }),
    terms: (y) => [0, 1 / (1 + Math.exp(-y))],
  },
  probability: {
    kind: 'U',
    keys: (f) => ({ reward: [0, 1], transitions: [{ 1: f, 0: 'rest' }, { 0: 1 }] }),
    terms: (y) => [0, y],
  },
};

/** A formula's values in doubles, or in so many digits. */
function evaluator(digits) {
  const math = create(all, digits ? { number: 'BigNumber', precision: digits } : {});
  const defined = (text) => (x) => math.evaluate(text, { x });
  const series = (x) => {
    if (x.abs().gt(20)) return math.sign(x);
    let [term, total] = [x, x];
    for (let n = 1; !total.plus(term).eq(total); n++)
      total = total.plus(
        (term = term
          .times(x)
          .times(x)
          .div(n + 0.5)),
      );
    return math.evaluate('2/sqrt(pi)*exp(-x^2)*total', { x, total });
  };
  const scope = {
    sigmoid: defined('1/(1 + exp(-x))'),
    softplus: defined('log1p(exp(x))'),
    ...(digits && { erf: series }),
  };
  math.import(scope, { override: true });
  return (text) => {
    const formula = math.compile(text);
    return (a) => Number(formula.evaluate({ a: digits ? math.bignumber(a) : a }));
  };
}
const EVALUATORS = [evaluator(), evaluator(200)];

/** V* by value iteration, with the trapezoid rule at this spacing. Actions at which f fails are left out. */
function optimalValue(f, { terms }, spacing) {
  const actions = Array.from({ length: 18 / spacing }, (_, i) => (i + 0.5) * spacing - 9);
  const nodes = actions.map((a) => [a, ...terms(f(a))]).filter((node) => node.every(Number.isFinite));
  let V = [0, 0];
  for (let sweep = 0; sweep < 250; sweep++) {
    const weight = ([a, r, p]) => Math.exp((r - (beta * a * a) / 2 + gamma * p * (V[1] - V[0])) / tau);
    const integral = nodes.reduce((total, node) => total + spacing * weight(node), 0);
    V = [tau * Math.log(integral), 1 + (tau / 2) * Math.log((2 * Math.PI * tau) / beta)].map(
      (x) => x + gamma * V[0],
    );
  }
  return V[0];
}

const outcomes = new Map();
for (let i = 0; i < Number(count); i++) {
  const name = ['reward', 'reward', 'logit', 'probability'][i % 4];
  const role = ROLES[name];
  const formula = draw(role.kind, 3);
  let outcome;
  try {
    const problem = problemFromData({ states: 2, gamma, tau, beta, ...role.keys(formula) });
    const [found] = runWpg(problem, { eta: 0.02, steps: 5 }).optimalValue;
    const agrees = (evaluate, tries) =>
      Math.abs(optimalValue(evaluate(formula), role, tries ? 1 / 64 : 1 / 128) - found) < 1e-7;
    const isCheckable = () => [-4, 4].map(EVALUATORS[1](formula)).every(Number.isFinite);
    if (EVALUATORS.some(agrees)) outcome = 'runs, and V* agrees to 1e-7';
    else
      outcome = isCheckable() ? 'WRONG' : 'unchecked: it runs, but 200 digits fail where the policy has mass';
  } catch (error) {
    outcome = error.message.replace(/".*?"|-?\d[\d.]*(e-?\d+)?/g, '_').slice(0, 90);
  }
  outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
  if (!outcome.startsWith('runs')) console.log(`${i} ${name} ${formula}\n    ${outcome}`);
}
console.log('\n| formulas | outcome |\n|---|---|');
for (const [outcome, times] of [...outcomes].sort((x, y) => y[1] - x[1]))
  console.log(`| ${times} | ${outcome} |`);
if (outcomes.has('WRONG')) process.exitCode = 1;
