import { UnresolvedError } from '../base/errors.js';
import type { Ask, Request } from './protocol.js';

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function describe(value: unknown): string {
  const lengths: number[] = [];
  for (; isList(value); value = value[0]) lengths.push(value.length);
  if (lengths.length > 0) return `an array of shape (${lengths.join(', ')})`;
  return value === null ? 'nothing' : `a single ${typeof value}`;
}

/**
 * Calls a function of the implementation and flattens its result, which must have the given shape. A null
 * entry, JSON's word for a number that is not finite, becomes NaN. Undefined: there is no such function.
 */
export async function askArray(
  ask: Ask,
  request: Request,
  shape: readonly number[],
): Promise<Float64Array | undefined> {
  const reply = await ask(request);
  if ('missing' in reply) return undefined;
  if ('error' in reply) throw new UnresolvedError(`${request.call} failed:\n${reply.error}`);

  const flat = new Float64Array(shape.reduce((size, length) => size * length, 1));
  let filled = 0;
  const read = (value: unknown, depth: number): boolean => {
    if (depth === shape.length) {
      flat[filled++] = typeof value === 'number' ? value : NaN;
      return typeof value === 'number' || value === null;
    }
    if (!isList(value) || value.length !== shape[depth]) return false;
    for (let i = 0; i < value.length; i++) if (!read(value[i], depth + 1)) return false;
    return true;
  };
  if (read(reply.result, 0)) return flat;

  const wanted = shape.length > 0 ? `an array of shape (${shape.join(', ')})` : 'one number';
  const got = describe(reply.result);
  const flaw = got === wanted ? 'ragged rows, or entries that are not numbers' : got;
  throw new UnresolvedError(`${request.call} must return ${wanted}, but returned ${flaw}`);
}
