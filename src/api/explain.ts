import { InputError } from '../base/errors.js';
import { describeClaim, describeName, type ExplainResult } from '../claims/describe.js';
import { CLAIMS, findClaims } from '../claims/index.js';
import { flowScene, runScene } from '../claims/scenes/index.js';

/** Describes the claims with an id or equation number, or all of them; or lists the names for conjectures. */
export function explain({ claim, names = false }: { claim?: string; names?: boolean } = {}): ExplainResult {
  if (!names) {
    const chosen = claim === undefined ? CLAIMS : findClaims([claim]);
    return { command: 'explain', claims: chosen.map(describeClaim) };
  }
  if (claim !== undefined)
    throw new InputError("Ask for a claim or for --names. A claim's own names come with it.");
  return {
    command: 'explain',
    names: Object.entries({ ...flowScene.names, ...runScene.names }).map(([name, definition]) => ({
      ...describeName(name, definition),
      along: !(name in flowScene.names) ? 'run' : name in runScene.names ? 'both' : 'flow',
    })),
  };
}
