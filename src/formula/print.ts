import type { Formula, Operator } from './tree.js';

const [AND, COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM] = [0, 1, 2, 3, 4, 5, 6];

/** How tightly each operator binds. The others are written as calls. */
const BINDING: Partial<Record<Operator, number>> = {
  and: AND,
  '<': COMPARISON,
  '<=': COMPARISON,
  '>': COMPARISON,
  '>=': COMPARISON,
  '==': COMPARISON,
  '!=': COMPARISON,
  '+': SUM,
  '-': SUM,
  '*': PRODUCT,
  '/': PRODUCT,
  neg: SIGN,
  '^': POWER,
};

function bindingOf(formula: Formula): number {
  if (formula.kind === 'apply') return BINDING[formula.op] ?? ATOM;
  return formula.kind === 'number' && (formula.value < 0 || formula.written?.[0] === '-') ? SIGN : ATOM;
}

function operand(formula: Formula, leastBinding: number): string {
  return bindingOf(formula) < leastBinding ? `(${printFormula(formula)})` : printFormula(formula);
}

/** Text that `parseFormula` reads back as the same tree. */
export function printFormula(formula: Formula): string {
  if (formula.kind === 'number') return formula.written ?? String(formula.value).replace('e+', 'e');
  if (formula.kind === 'name') return formula.name;
  const { op, args } = formula;
  const binding = bindingOf(formula);
  if (binding === ATOM) return `${op}(${args.map(printFormula).join(', ')})`;
  if (op === 'neg') return `-${operand(args[0], args[0].kind === 'number' ? Infinity : POWER)}`;
  if (op === '^') return `${operand(args[0], ATOM)}^${operand(args[1], SIGN)}`;
  const first = operand(args[0], binding === COMPARISON ? SUM : binding);
  const others = args.slice(1).map((arg) => operand(arg, binding + 1));
  return [first, ...others].join(binding === PRODUCT ? op : ` ${op} `);
}
