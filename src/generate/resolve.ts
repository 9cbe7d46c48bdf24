import { memoised } from '../base/lazy.js';
import { compile } from '../problem/compile.js';

/** A case's problem, compiled once however many resolutions and claims look at it. */
export const mdpOf = memoised(compile);
