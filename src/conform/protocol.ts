/** Q(a) = pull u - beta |a|^2 / 2 + bend atan(u), with u the sum of a's coordinates: one formula for every d. */
export interface Q {
  readonly pull: number;
  readonly beta: number;
  readonly bend: number;
}

export function valueOf({ pull, beta, bend }: Q, action: readonly number[]): number {
  const u = action.reduce((sum, a) => sum + a, 0);
  return pull * u - (beta * action.reduce((sum, a) => sum + a * a, 0)) / 2 + bend * Math.atan(u);
}

export function gradientOf({ pull, beta, bend }: Q, action: readonly number[]): number[] {
  const u = action.reduce((sum, a) => sum + a, 0);
  const common = pull + bend / (1 + u * u);
  return Array.from(action, (a) => common - beta * a);
}

/** `args` are in the order of the function's parameters. `grad_q` travels as a `Q`. */
export interface Request {
  readonly call: string;
  readonly args: Readonly<Record<string, unknown>>;
}

export type Reply = { readonly result: unknown } | { readonly error: string } | { readonly missing: true };

/** An implementation under test, in this process or another. */
export type Ask = (request: Request) => Promise<Reply>;

/** Does some work with the implementation, in a process of its own unless it is an object in this one. */
export type Session = <T>(work: (ask: Ask) => Promise<T>) => Promise<T>;

/** The call that asks for the names of the implementation's functions that start with `critic`. */
export const LIST_HOOKS = 'critic_names';

type Rows = number[][];

type Step = (
  actions: Rows,
  gradQ: (actions: Rows) => Rows,
  eta: number,
  tau: number,
) => ArrayLike<ArrayLike<number>> | Promise<ArrayLike<ArrayLike<number>>>;

/** Critic hooks, by name. */
export interface Critic {
  [hook: `critic_${string}`]: (...args: never[]) => unknown;
}

/** What a JavaScript implementation exports. Beside `step` it may have critic hooks. */
export interface Implementation extends Critic {
  step: Step;
}

/** Inherited methods count too. */
export function criticNames(module: object): string[] {
  const names: string[] = [];
  for (let owner = module; owner; owner = Object.getPrototypeOf(owner))
    names.push(...Object.getOwnPropertyNames(owner));
  return names.filter((name) => name.startsWith('critic') && typeof Reflect.get(module, name) === 'function');
}

export function askModule(module: object): Ask {
  // The same Q is the same function, as in a training loop.
  const gradients = new Map<string, (rows: Rows) => Rows>();
  const gradientFunction = (q: Q): unknown => {
    const key = JSON.stringify(q);
    if (!gradients.has(key)) gradients.set(key, (rows) => rows.map((row) => gradientOf(q, row)));
    return gradients.get(key);
  };
  return async ({ call, args }) => {
    if (call === LIST_HOOKS) return { result: criticNames(module) };
    const target: unknown = Reflect.get(module, call);
    if (typeof target !== 'function') return { missing: true };
    const values = Object.entries(args).map(([name, value]) =>
      name === 'grad_q' ? gradientFunction(value as Q) : value,
    );
    try {
      return { result: (await target.apply(module, values)) ?? null };
    } catch (error) {
      return { error: (error instanceof Error && error.stack) || String(error) };
    }
  };
}
