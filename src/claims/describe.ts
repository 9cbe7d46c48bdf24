import { printFormula } from '../formula/print.js';
import type { Claim } from './claim.js';
import { SECTIONS } from './index.js';
import type { Name } from './scene.js';

export interface NameDescription {
  readonly name: string;
  readonly meaning: string;
  readonly formula?: string;
}

/** A claim in words and formulas. The formulas are the ones that are evaluated. */
export interface ClaimDescription extends Pick<
  Claim,
  'id' | 'equation' | 'title' | 'hypotheses' | 'method' | 'algebraic' | 'tightness' | 'reading'
> {
  readonly section: string;
  readonly statement: readonly { readonly holds: string; readonly allowance: string }[];
  readonly assume: readonly string[];
  readonly decisiveIf: readonly string[];
  readonly scene: { readonly id: string; readonly about: string };
  readonly names: readonly NameDescription[];
}

export interface ExplainResult {
  readonly command: 'explain';
  readonly claims?: readonly ClaimDescription[];
  /** The names that a conjecture may use. */
  readonly names?: readonly (NameDescription & { readonly along: 'run' | 'flow' | 'both' })[];
}

export function describeName(name: string, { meaning, formula }: Name): NameDescription {
  return { name, meaning, ...(formula !== undefined && { formula }) };
}

export function describeClaim(claim: Claim): ClaimDescription {
  const { id, equation, title, hypotheses, method, algebraic, tightness, reading, scene } = claim;
  const notes = Object.entries({ equation, title, hypotheses, method, algebraic, tightness, reading });
  return {
    id,
    ...Object.fromEntries(notes.filter(([, text]) => text !== undefined)),
    section: SECTIONS.find(({ claims }) => claims.includes(claim))?.title ?? '',
    statement: claim.statement.map(({ text, op, allowance }) => ({
      holds: text,
      allowance:
        op === '==' ? 'the numerical error' : allowance ? printFormula(allowance) : 'the larger side',
    })),
    assume: claim.assume.map(({ text }) => text),
    decisiveIf: claim.decisiveIf.map(({ text }) => text),
    scene: { id: scene.id, about: scene.about },
    names: [...claim.names].map((name) => describeName(name, scene.names[name])),
  };
}
