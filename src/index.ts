export { InputError, UnresolvedError } from './base/errors.js';
export type { Problem } from './problem/problem.js';
export { loadProblem, parseProblem, problemFromData } from './problem/read.js';
export { problemToData } from './problem/write.js';
export { conform, type ConformOptions, type ConformResult } from './api/conform.js';
export type { Implementation } from './conform/protocol.js';
