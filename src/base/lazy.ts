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

/** Remembers a pure function's result for as long as its argument lives. The argument must not change. */
export function memoised<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const known = new WeakMap<Key, T>();
  return (key) => getOrAdd(known, key, () => compute(key));
}

export function getOrAdd<Key, T>(
  known: { has(key: Key): boolean; get(key: Key): T | undefined; set(key: Key, value: T): unknown },
  key: Key,
  compute: () => T,
): T {
  const found = known.get(key);
  if (found !== undefined || known.has(key)) return found as T;
  const value = compute();
  known.set(key, value);
  return value;
}
