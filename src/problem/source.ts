import type { Problem } from './problem.js';
import { loadProblem, problemFromData } from './read.js';
import { problemToData } from './write.js';

/** A file's problem, or one that a program built or edited, put through the same checks as a file. */
export function checkedProblem(source: string | Problem): Problem {
  return typeof source === 'string' ? loadProblem(source) : problemFromData(problemToData(source));
}
