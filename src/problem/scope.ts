import { InputError } from '../base/errors.js';
import { getOrAdd } from '../base/lazy.js';
import { quoted } from '../base/suggest.js';
import { constant } from '../formula/fold.js';
import { decimal, PI } from '../formula/real.js';
import { KinkError, resolve, type Scope } from '../formula/resolve.js';
import type { Term } from '../formula/term.js';
import { namesIn, type Formula } from '../formula/tree.js';
import { ProblemError } from './fault.js';
import { explainKink } from './kink.js';
import type { Problem } from './problem.js';
import { stateValues } from './states.js';

/** What formulas see beside the action coordinates and the `let`s. */
export const STATE_NAMES = ['s', 'x', 'pi'] as const;

/** What a reward also sees, unless the problem has names of its own that are spelt so. */
export const NEXT_NAMES = ['s_next', 'x_next'] as const;

/** A term, with the formula that it came from and what messages call that. */
export interface ResolvedFormula {
  readonly term: Term;
  readonly formula: Formula;
  readonly label: string;
}

/** The names of a problem, as one state after another sees them. */
export class StateScope implements Scope {
  s = 0;
  /** x in each state, if states have values. */
  readonly values?: readonly number[];
  /** Everything resolved in this state, each `let` before its users, and the parts that folding discarded. */
  resolved: ResolvedFormula[] = [];
  readonly last: Scope['last'] = new Map();
  private readonly fixed = new Map<string, Term>([['pi', constant(PI)]]);
  private readonly definitions: Map<string, Formula>;
  private readonly defined = new Map<string, Term>();
  /** The names that depend on the next state, and their terms for the one at hand. */
  private readonly ahead: Set<string>;
  private readonly onArrival = new Map<string, Term>();
  private next = 0;
  private discarded: Term[] = [];

  constructor(readonly problem: Problem) {
    this.values = stateValues(problem);
    problem.actions.forEach((name, coordinate) => this.fixed.set(name, { kind: 'action', coordinate }));
    this.definitions = new Map(problem.definitions.map(({ name, formula }) => [name, formula]));
    this.ahead = new Set(NEXT_NAMES.filter((name) => !this.fixed.has(name) && !this.definitions.has(name)));
    for (const { name, formula } of problem.definitions) if (this.looksAhead(formula)) this.ahead.add(name);
  }

  /** Whether a formula depends on the next state. */
  looksAhead(formula: Formula): boolean {
    return [...namesIn(formula)].some((name) => this.ahead.has(name));
  }

  enter(s: number): void {
    this.s = s;
    this.resolved = [];
    this.defined.clear();
  }

  lookUp(name: string): Term {
    const [s, known] = this.ahead.has(name) ? [this.next, this.onArrival] : [this.s, this.defined];
    return this.fixed.get(name) ?? getOrAdd(known, name, () => this.define(name, s));
  }

  private define(name: string, s: number): Term {
    const formula = this.definitions.get(name);
    if (formula) return this.term(formula, `let ${name}`);
    return this.values && name.startsWith('x') ? constant(decimal(this.values[s])) : constant(s);
  }

  discard(term: Term): void {
    this.discarded.push(term);
  }

  /** A formula whose names have been checked, in this state. */
  term(formula: Formula, label: string): Term {
    const earlier = this.discarded.length;
    try {
      const term = resolve(formula, this);
      for (const part of this.discarded.splice(earlier)) this.resolved.push({ term: part, formula, label });
      this.resolved.push({ term, formula, label });
      return term;
    } catch (error) {
      if (error instanceof ProblemError || !(error instanceof InputError)) throw error;
      this.fail(
        formula,
        label,
        error instanceof KinkError ? explainKink(error, this.problem) : error.message,
      );
    }
  }

  /** The same, for a move from this state to `next`. */
  termOnArrival(formula: Formula, label: string, next: number): Term {
    this.next = next;
    this.onArrival.clear();
    return this.term(formula, `${label} on arrival in ${quoted(this.problem.states[next])}`);
  }

  fail(part: object, label: string, message: string): never {
    throw new ProblemError(part, `${label}, in state ${quoted(this.problem.states[this.s])}: ${message}`);
  }
}
