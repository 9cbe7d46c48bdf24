import { quoted } from '../base/suggest.js';
import { FORMULA_LIMITS } from '../formula/parse.js';
import { namesIn, type Formula } from '../formula/tree.js';
import type { Field } from './field.js';
import type { Definition } from './problem.js';

/** Each `let` after those that it uses. The order in the file does not count, since programs sort keys. */
export function readLets(fields: ReadonlyMap<string, Field>, read: (field: Field) => Formula): Definition[] {
  const ordered = new Map<string, Definition>();
  const users: string[] = [];
  const visit = (name: string): void => {
    const field = fields.get(name);
    if (!field || ordered.has(name)) return;
    if (users.includes(name)) {
      const cycle = [...users.slice(users.indexOf(name)), name].join(' -> ');
      field.fail(`${quoted(name)} uses itself (${cycle}). Define it by other names.`);
    }
    if (users.push(name) > FORMULA_LIMITS.depth) {
      field.fail(`lets use one another beyond the limit of ${FORMULA_LIMITS.depth} deep. Merge some.`);
    }
    const formula = read(field);
    namesIn(formula).forEach(visit);
    users.pop();
    ordered.set(name, { name, formula });
  };
  for (const name of fields.keys()) visit(name);
  return [...ordered.values()];
}
