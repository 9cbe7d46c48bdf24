/** Bad input or usage (exit status 2). The message names the place, the cause and the cure. */
export class InputError extends Error {
  override name = 'InputError';
}

/** No trustworthy answer (exit status 3): the numerics cannot resolve the problem, or code under test failed. */
export class UnresolvedError extends Error {
  override name = 'UnresolvedError';
}
