/** Computes on first use and remembers the outcome, a failure included. */
export function lazy<T>(compute: () => T): () => T {
  let outcome: { value: T } | { error: unknown } | undefined;
  return () => {
    try {
      outcome ??= { value: compute() };
    } catch (error) {
      outcome = { error };
    }
    if ('error' in outcome) throw outcome.error;
    return outcome.value;
  };
}

/** A constructor that returns an object lets its subclass add a private field to that object. */
// eslint-disable-next-line @typescript-eslint/no-extraneous-class
class Existing {
  constructor(object: object) {
    return object;
  }
}

/**
 * What is remembered about an object, kept out of sight on the object itself. A WeakMap would do, but its values outlive
 * V8's quick collections; the full ones that then follow also discard compiled code, and `check` runs a fifth longer.
 */
class Notes extends Existing {
  readonly #notes = new Map<unknown, unknown>();

  static on(object: object): Map<unknown, unknown> {
    return (#notes in object ? object : new Notes(object)).#notes;
  }
}

/** Remembers a function's result for as long as its argument lives. */
export function memoised<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  return (key) => getOrAdd(Notes.on(key), compute, () => compute(key)) as T;
}

export function getOrAdd<Key, T>(known: Map<Key, T>, key: Key, compute: () => T): T {
  if (!known.has(key)) known.set(key, compute());
  return known.get(key) as T;
}
