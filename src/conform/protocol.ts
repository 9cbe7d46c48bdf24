/** Q(a) = pull u - beta |a|^2 / 2 + bend atan(u), with u the sum of a's coordinates: one formula for every d. */
export interface Q {
  readonly pull: number;
  readonly beta: number;
  readonly bend: number;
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

type Rows = number[][];

/** What a JavaScript implementation exports. Beside `step` it may have critic hooks. */
export interface Implementation {
  step(
    actions: Rows,
    gradQ: (actions: Rows) => Rows,
    eta: number,
    tau: number,
  ): ArrayLike<ArrayLike<number>> | Promise<ArrayLike<ArrayLike<number>>>;
  [hook: `critic_${string}`]: (...args: never[]) => unknown;
}

export function askModule(module: object): Ask {
  return async ({ call, args }) => {
    const target: unknown = Reflect.get(module, call);
    if (typeof target !== 'function') return { missing: true };
    const values = Object.entries(args).map(([name, value]) =>
      name === 'grad_q' ? (rows: Rows) => rows.map((row) => gradientOf(value as Q, row)) : value,
    );
    try {
      return { result: (await target.apply(module, values)) ?? null };
    } catch (error) {
      return { error: (error instanceof Error && error.stack) || String(error) };
    }
  };
}
