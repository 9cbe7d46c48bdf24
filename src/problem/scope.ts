import { InputError } from '../base/errors.js';
import { quoted } from '../base/suggest.js';
import { constant } from '../formula/fold.js';
import { decimal, PI } from '../formula/real.js';
import { KinkError, resolve, type Scope } from '../formula/resolve.js';
import type { Term } from '../formula/term.js';
import type { Formula } from '../formula/tree.js';
import { ProblemError } from './fault.js';
import { explainKink } from './kink.js';
import type { Problem } from './problem.js';
import { stateValues } from './states.js';

/** What formulas see beside the action coordinates and the `let`s. */
export const STATE_NAMES = ['s', 'x', 'pi'] as const;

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
  private readonly fixed = new Map<string, Term>([['pi', constant(PI)]]);
  private readonly definitions: Map<string, Formula>;
  private readonly defined = new Map<string, Term>();
  private discarded: Term[] = [];

  constructor(readonly problem: Problem) {
    this.values = stateValues(problem);
    problem.actions.forEach((name, coordinate) => this.fixed.set(name, { kind: 'action', coordinate }));
    this.definitions = new Map(problem.definitions.map(({ name, formula }) => [name, formula]));
  }

  enter(s: number): void {
    this.s = s;
    this.resolved = [];
    this.defined.clear();
  }

  lookUp(name: string): Term {
    if (name === 's') return constant(this.s);
    const known = this.fixed.get(name) ?? this.defined.get(name);
    if (known) return known;
    const term =
      name === 'x' && this.values
        ? constant(decimal(this.values[this.s]))
        : this.term(this.definitions.get(name) as Formula, `let ${name}`);
    this.defined.set(name, term);
    return term;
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

  fail(part: object, label: string, message: string): never {
    throw new ProblemError(part, `${label}, in state ${quoted(this.problem.states[this.s])}: ${message}`);
  }
}
