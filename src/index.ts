export { InputError, UnresolvedError } from './base/errors.js';
export type { Problem } from './problem/problem.js';
