import type { KinkError } from '../formula/resolve.js';
import type { Problem } from './problem.js';

export function explainKink(kink: KinkError, problem: Problem): string {
  return `${kink.message} (${problem.actions.join(', ')}). The paper assumes Lipschitz gradients.`;
}
