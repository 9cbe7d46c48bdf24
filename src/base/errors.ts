/** Bad input or usage (exit status 2). The message names the place, the cause and the cure. */
export class InputError extends Error {
  override name = 'InputError';
}

/** No trustworthy answer (exit status 3): the numerics cannot resolve the problem, or code under test failed. */
export class UnresolvedError extends Error {
  override name = 'UnresolvedError';
}

/** The result of `compute`, or the error if it is of the expected kind. Any other is thrown. */
export function attempt<T, Expected extends Error>(
  kind: new (message: string) => Expected,
  compute: () => T,
): T | Expected {
  try {
    return compute();
  } catch (error) {
    if (error instanceof kind) return error;
    throw error;
  }
}

/** Runs `compute`, and puts the name of the file, if there is one, before any InputError from it. */
export function inFile<T>(file: string | null, compute: () => T): T {
  const result = attempt(InputError, compute);
  if (!(result instanceof InputError)) return result;
  throw file === null ? result : new InputError(`${file}: ${result.message}`);
}
