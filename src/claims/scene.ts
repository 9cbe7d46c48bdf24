import { getOrAdd, lazy } from '../base/lazy.js';
import { mapValues } from '../base/records.js';
import type { Wide } from '../base/wide.js';
import { parseFormula } from '../formula/parse.js';
import { namesIn, type Formula } from '../formula/tree.js';
import type { Case, Limits, Range } from '../generate/case.js';
import type { Dice } from '../generate/dice.js';
import type { Mdp } from '../problem/mdp.js';
import type { Resolution } from '../engine/accuracy.js';
import type { Solver } from '../engine/solver.js';
import { entry, evaluate, given, type Reading } from './evaluate.js';
import { decimal, evaluateExactly, symbolAt, type Exact, type ExactScope } from './exact.js';

/** A way to draw cases, and the named quantities that claims may ask of one. Many claims share a scene. */
export interface Scene {
  readonly id: string;
  /** What is drawn and computed, in a sentence or two. */
  readonly about: string;
  /** False where a case is not an MDP (a lemma about Gaussians, say), so that "nontrivial" means nothing. */
  readonly aboutMdp: boolean;
  readonly names: Readonly<Record<string, Name>>;
  /** The range of each of a case's `extras`. A search or a shrinker must stay inside it. */
  readonly extras: Readonly<Record<string, Range>>;
  /** The parsed formula of a name that is defined by one. */
  definitionOf(name: string): Formula | undefined;
  draw(dice: Dice, limits: Limits): Case;
  /** The same snapshots, in the same order, at every resolution. Nothing is computed until it is read. */
  open(drawn: Case, context: Context): readonly Snapshot[];
}

export interface Name {
  readonly meaning: string;
  /** Its definition, if that is a formula over other names. */
  readonly formula?: string;
  /** What claims that mention it need in order to be decisive, unless they say otherwise. */
  readonly decisiveIf?: string;
  /** Whether it is computed from R_max, G_r and the other inputs, which a stored case must then declare. */
  readonly usesInputs?: boolean;
  /** Whether it needs each density itself, and not only its integrals; see `Resolution`. */
  readonly pointwise?: boolean;
}

/** What a scene computes with. */
export interface Context {
  /** The case's problem, compiled. */
  readonly mdp: Mdp;
  /** 0 is the coarsest resolution. A scene with quadrature or differences of its own refines them with it. */
  readonly level: number;
  /** Take as many snapshots along a run as time and memory allow, in place of a few. */
  readonly dense?: boolean;
  /** The steps of a run, or the times of the flow, at which to take them instead. They ascend from 0. */
  readonly samples?: readonly Wide[];
  /** Every name that will be read, directly or through a definition. */
  readonly wanted: ReadonlySet<string>;
  /** Whether one of those is `pointwise`. The scene sets it for its views. */
  readonly pointwise?: boolean;
  /** A solver at this level. Scenes never construct one, so that a caller can substitute a wrong one. */
  solver(mdp: Mdp, options?: Omit<Resolution, 'level'>): Solver;
}

/** Where in a case a snapshot is taken. */
export interface Place {
  readonly k?: Wide;
  readonly t?: Wide;
  readonly label?: string;
}

export interface Snapshot extends ExactScope {
  readonly place: Place;
}

/** Names that equal a formula by the construction of a case, with the states in which they do. */
export type Equalities = Readonly<Record<string, readonly [formula: Formula, where: readonly boolean[]]>>;

/** The names of a scene, each computed from a `View` of one snapshot or defined by a formula. */
export type Quantities<View> = Readonly<
  Record<string, Name & ({ readonly formula: string } | { read(view: View): Reading })>
>;

/** The value of every one of a scene's extras. */
export type Extras = Readonly<Record<string, number>>;

/** What a view says of its place in the case. The views of a run lead to other steps. */
export interface Placed<View> {
  readonly place?: Place;
  after?(): View & Placed<View>;
  everyStep?(): Iterable<View & Placed<View>>;
}

interface SceneSpec<View> extends Pick<Scene, 'id' | 'about' | 'draw'> {
  readonly aboutMdp?: boolean;
  readonly quantities: Quantities<View>;
  readonly extras?: Readonly<Record<string, { readonly meaning: string; readonly range: Range }>>;
  readonly equalities?: (mdp: Mdp, place: Place, drawn: Case) => Equalities;
  /** One view for each snapshot. Views should put off their work until a quantity asks for it. */
  views(drawn: Case, context: Context, extras: Extras): readonly (View & Placed<View>)[];
}

export function defineScene<View>(spec: SceneSpec<View>): Scene {
  const { id, about, draw, quantities, aboutMdp = true } = spec;
  const extras = spec.extras ?? {};

  const defaults = mapValues(extras, ({ range }) => range[1]);
  const definitions = mapValues(quantities, ({ formula }) =>
    formula ? lazy(() => parseFormula(formula)) : undefined,
  );
  const definitionOf = (name: string): Formula | undefined => definitions[name]?.();

  function open(drawn: Case, context: Context): Snapshot[] {
    const chosen = { ...defaults, ...drawn.extras };

    function snapshotOf(view: View & Placed<View>): Snapshot {
      const place = view.place ?? {};
      const known = new Map<string, Reading>();
      const equalities = lazy(() => spec.equalities?.(context.mdp, place, drawn) ?? {});

      function compute(name: string): Reading {
        if (name in extras) return given(chosen[name]);
        const quantity = quantities[name];
        return 'read' in quantity ? quantity.read(view) : evaluate(definitionOf(name) as Formula, snapshot);
      }

      function readExactly(name: string): readonly Exact[] {
        const definition = definitionOf(name);
        if (definition) return evaluateExactly(definition, snapshot);
        const own = snapshot
          .read(name)
          .map(({ value, isStated }, s) => (isStated ? decimal(value) : symbolAt(snapshot, name, s)));
        const [formula, where] = equalities()[name] ?? [];
        if (!where?.includes(true)) return own;
        const equal = evaluateExactly(formula, snapshot);
        return own.map((x, s) => (entry(where, s) ? entry(equal, s) : x));
      }

      const snapshot: Snapshot = {
        place,
        states: context.mdp.states.length,
        read: (name) => getOrAdd(known, name, () => compute(name)),
        readExactly,
        first: () => snapshots[0],
        next: lazy(() => snapshotOf(view.after?.() ?? view)),
        *everyStep() {
          for (const step of view.everyStep?.() ?? []) yield snapshotOf(step);
        },
      };
      return snapshot;
    }

    const pointwise = [...context.wanted].some((name) => quantities[name]?.pointwise);
    const snapshots = spec.views(drawn, { ...context, pointwise }, chosen).map(snapshotOf);
    return snapshots;
  }

  return {
    id,
    about,
    aboutMdp,
    draw,
    definitionOf,
    names: { ...quantities, ...extras },
    extras: mapValues(extras, ({ range }) => range),
    open,
  };
}

/** The names that some formulas mention, and those in the definitions of these. */
export function namesBehind(
  scene: Scene,
  formulas: readonly Formula[],
  found = new Set<string>(),
): Set<string> {
  for (const name of formulas.flatMap((formula) => [...namesIn(formula)])) {
    if (found.has(name)) continue;
    found.add(name);
    const definition = scene.definitionOf(name);
    if (definition) namesBehind(scene, [definition], found);
  }
  return found;
}
