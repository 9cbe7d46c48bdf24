import { erf, erfc, logaddexp, logerfc, sigmoid, softplus } from '../base/special.js';
import type { Operator, SmoothFunction } from './tree.js';

const SPECIAL = { erf, erfc, logerfc, sigmoid, softplus };

/** An operator's value at plain numbers. */
export function calculate(op: Operator, values: readonly number[]): number {
  const [x, y] = values;
  switch (op) {
    case '+':
      return x + y;
    case '-':
      return x - y;
    case '*':
      return x * y;
    case '/':
      return x / y;
    case '^':
      return x ** y;
    case 'logaddexp':
      return logaddexp(x, y);
    case 'neg':
      return -x;
    case '<':
      return Number(x < y);
    case '<=':
      return Number(x <= y);
    case '>':
      return Number(x > y);
    case '>=':
      return Number(x >= y);
    case '==':
      return Number(x === y);
    case '!=':
      return Number(x !== y);
    case 'and':
      return Number(values.every((value) => value !== 0));
    case 'min':
    case 'max':
      return Math[op](...values);
    case 'erf':
    case 'erfc':
    case 'logerfc':
    case 'sigmoid':
    case 'softplus':
      return SPECIAL[op](x);
    default:
      return Math[op as 'abs' | Exclude<SmoothFunction, keyof typeof SPECIAL>](x);
  }
}
