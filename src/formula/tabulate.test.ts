import { expect, it } from 'vitest';
import { compile } from '../problem/compile.js';
import { problemFromData } from '../problem/read.js';
import { tabulate } from './tabulate.js';

it.each([
  ['exp(-u^2)*sin(v) - cos(u*v)', (u, v) => Math.exp(-(u ** 2)) * Math.sin(v) - Math.cos(u * v)],
  ['log(1 + u^4)/sqrt(2 + v^2)', (u, v) => Math.log(1 + u ** 4) / Math.sqrt(2 + v ** 2)],
  ['atan(u - v) + tanh(2*u)*sigmoid(v)', (u, v) => Math.atan(u - v) + Math.tanh(2 * u) / (1 + Math.exp(-v))],
  ['(2 + sin(u))^cos(v)', (u, v) => (2 + Math.sin(u)) ** Math.cos(v)],
])('tabulates %s and its gradient', (reward, f) => {
  const { states } = compile(
    problemFromData({ states: 1, actions: ['u', 'v'], gamma: 0.5, tau: 1, beta: 1, reward }),
  );
  const [us, vs] = [Float64Array.of(-1.3, 0, 0.7), Float64Array.of(0.4, -2, 0)];
  const [{ value, gradient }] = tabulate([states[0].reward], [0, 1], [us, vs]);
  us.forEach((u, i) => {
    const [v, h] = [vs[i], 1e-5];
    expect(value[i]).toBeCloseTo(f(u, v), 14);
    expect(gradient[0][i]).toBeCloseTo((f(u + h, v) - f(u - h, v)) / (2 * h), 8);
    expect(gradient[1][i]).toBeCloseTo((f(u, v + h) - f(u, v - h)) / (2 * h), 8);
  });
});
