import { InputError } from '../base/errors.js';
import { nearest } from '../base/suggest.js';
import { parseFormula } from '../formula/parse.js';
import { printFormula } from '../formula/print.js';
import { apply, callsIn, COMPARISONS, namesIn, num, type Comparison, type Formula } from '../formula/tree.js';
import type { Algorithm } from '../problem/algorithm.js';
import { namesBehind, type Scene } from './scene.js';
import { expander, type Definitions } from './definitions.js';

/** One comparison between formulas over a scene's names. */
export interface Relation {
  readonly text: string;
  readonly op: Comparison;
  readonly lhs: Formula;
  readonly rhs: Formula;
  /** The room that an inequality gives. The share of it in use, 1 - margin/allowance, is the claim's ratio. */
  readonly allowance?: Formula;
}

/** What `wpg explain` says beside the formulas. */
interface Notes {
  /** The paper's equation numbers or section, such as "14, 23" or "8.2(i)". */
  readonly equation?: string;
  readonly title?: string;
  /** The paper's hypotheses, in words. Those that cases do not meet by construction belong in `assume` too. */
  readonly hypotheses?: string;
  /** How the sides are computed, where the names do not make it plain. */
  readonly method?: string;
  /**
   * Marks an identity whose sides are built from the same computed integrals, and so would agree if those were wrong.
   * It checks the paper's algebra and our linear solves, and is not counted as evidence.
   */
  readonly algebraic?: true;
  readonly tightness?: string;
  /** Our reading, where the paper's text is damaged or ambiguous. */
  readonly reading?: string;
  /** In plain words, what it means to miss the first of `decisiveIf`. A {formula} stands for its value. */
  readonly whenSilent?: string;
}

/** A claim as it is written. Any formula text may join several relations with `and`. */
export interface ClaimSpec extends Notes {
  readonly id: string;
  readonly scene: Scene;
  /** The algorithms under which a search tries it. Absent: the paper's. A case is always run by its own. */
  readonly algorithm?: Algorithm;
  /** Named formulas that the others may use. */
  readonly let?: Definitions;
  /** Must hold in every snapshot and every state. */
  readonly statement: string | readonly (string | { readonly holds: string; readonly allowance: string })[];
  /** For the relations that give none of their own. Default: the side claimed larger. */
  readonly allowance?: string;
  readonly assume?: string | readonly string[];
  /**
   * Where the claim says something. `V_next != V` asks that the change exceed its numerical error. Elsewhere the
   * claim can still be refuted, but holding earns it nothing.
   */
  readonly decisiveIf?: string | readonly string[];
}

export interface Claim extends Notes {
  readonly id: string;
  readonly scene: Scene;
  readonly algorithm?: Algorithm;
  /** The relations have these written out, except in their `text`. */
  readonly let?: Definitions;
  readonly statement: readonly Relation[];
  readonly assume: readonly Relation[];
  readonly decisiveIf: readonly Relation[];
  /** Every name of the scene that checking it reads. */
  readonly names: ReadonlySet<string>;
  readonly spec: ClaimSpec;
}

export const STEP_FUNCTIONS = ['next', 'sum_k'] as const;

/** Parses a claim and checks its names against its scene. Throws InputError. */
export function defineClaim(spec: ClaimSpec): Claim {
  const { scene } = spec;
  const expand = expander(spec.let);
  const expanded = (formula: Formula): Formula =>
    checkedOver(scene, expand(formula), printFormula(formula), spec.let);
  const conditions = (texts: string | readonly string[] = []): Relation[] =>
    [texts]
      .flat()
      .flatMap((text) => relationsIn(parseFormula(text)))
      .map((relation) => {
        const whole = expanded(apply(relation.op, relation.lhs, relation.rhs));
        return { ...relationsIn(whole)[0], text: relation.text };
      });
  const statement = [spec.statement].flat().flatMap((part) => {
    const { holds, allowance } = typeof part === 'string' ? { holds: part, allowance: spec.allowance } : part;
    const room = allowance === undefined ? undefined : expanded(parseFormula(allowance));
    return conditions(holds).map((relation) => ({ ...relation, allowance: room }));
  });
  const loose = statement.find(({ op }) => !['<=', '>=', '=='].includes(op));
  if (loose)
    throw new InputError(`"${loose.text}": a numerical test cannot settle ${loose.op}. Claim <=, >= or ==.`);
  const mentioned = statement.flatMap(({ lhs, rhs }) => [...namesIn(lhs), ...namesIn(rhs)]);
  const inherited = new Set(mentioned.flatMap((name) => scene.names[name].decisiveIf ?? []));
  const assume = conditions(spec.assume);
  // A claim about a step says nothing where the step is lost in the error.
  const changes = statement
    .flatMap(({ lhs, rhs }) => [lhs, rhs].flatMap((side) => callsIn(side, ['next'])))
    .map((later) => relationOf('!=', later, later.args[0]));
  const decisiveIf = spec.decisiveIf
    ? conditions(spec.decisiveIf)
    : [...conditions([...inherited]), ...changes.slice(0, 1)];
  return withRelations({ ...spec, statement, assume, decisiveIf, spec });
}

/** A claim with some of its relations replaced. */
export function withRelations(
  claim: Omit<Claim, 'names'>,
  changes: Partial<Pick<Claim, 'statement' | 'assume' | 'decisiveIf'>> = {},
): Claim {
  const changed = { ...claim, ...changes };
  const formulas = [...changed.statement, ...changed.assume, ...changed.decisiveIf].flatMap(
    ({ lhs, rhs, allowance }) => (allowance ? [lhs, rhs, allowance] : [lhs, rhs]),
  );
  return { ...changed, names: namesBehind(claim.scene, formulas) };
}

export function relationOf(op: Comparison, lhs: Formula, rhs: Formula): Relation {
  return { text: printFormula(apply(op, lhs, rhs)), op, lhs, rhs };
}

/** The claim that some hypotheses can be met: it holds on a case that meets them, and is vacuous on any other. */
export function gateOf(claim: Claim, assume: readonly Relation[]): Claim {
  return withRelations(claim, { statement: [relationOf('>=', num(1), num(0))], assume, decisiveIf: [] });
}

/** Another statement with the same scene, hypotheses and allowance, unless `changes` replaces those too. */
export function vary(claim: Claim, changes: Partial<ClaimSpec> & Pick<ClaimSpec, 'id'>): Claim {
  return defineClaim({ ...claim.spec, ...changes });
}

/** Throws InputError for a name or a function that the scene does not have. `text` is the formula as written. */
export function checkedOver(
  scene: Scene,
  formula: Formula,
  text: string,
  definitions: Definitions = {},
): Formula {
  const [stepping] = 'k' in scene.names ? [] : callsIn(formula, STEP_FUNCTIONS);
  if (stepping) {
    const cure = stepping.op === 'next' ? 'Use dV_dt or first(...)' : 'Leave it out';
    throw new InputError(
      `${stepping.op}(...) needs steps, and the flow takes none. ${cure}, or take steps in place of the flow (in a conjecture, flow: false).`,
    );
  }
  const unknown = [...namesIn(formula)].find((name) => !Object.hasOwn(scene.names, name));
  if (unknown === undefined) return formula;
  const match = nearest(unknown, Object.keys({ ...definitions, ...scene.names }));
  const hint = match ? ` Did you mean "${match}"?` : '';
  throw new InputError(
    `Unknown name "${unknown}" in "${text}".${hint} \`wpg explain --names\` lists them all.`,
  );
}

function relationsIn(formula: Formula): Relation[] {
  if (formula.kind === 'apply' && formula.op === 'and') return formula.args.flatMap(relationsIn);
  const op = COMPARISONS.find((comparison) => formula.kind === 'apply' && formula.op === comparison);
  if (!op || formula.kind !== 'apply')
    throw new InputError(
      `"${printFormula(formula)}" compares nothing. Write two sides with <=, >= or == between them.`,
    );
  return [relationOf(op, formula.args[0], formula.args[1])];
}
