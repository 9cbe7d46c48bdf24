import type { Operator, SmoothFunction } from './tree.js';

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
    case 'sigmoid':
      return 1 / (1 + Math.exp(-x));
    default:
      return Math[op as 'abs' | Exclude<SmoothFunction, 'sigmoid'>](x);
  }
}
