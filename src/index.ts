export { InputError, UnresolvedError } from './base/errors.js';
export type { Problem } from './problem/problem.js';
export { loadProblem, parseProblem, problemFromData } from './problem/read.js';
export { problemToData } from './problem/write.js';
