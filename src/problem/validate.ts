import { compile } from './compile.js';
import type { Mdp } from './mdp.js';
import type { Problem } from './problem.js';

export function validate(problem: Problem): Mdp {
  return compile(problem);
}
