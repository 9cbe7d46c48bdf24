import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';

const ROOT = dirname(fileURLToPath(import.meta.url));

const importsOf = (file) =>
  [...readFileSync(file, 'utf8').matchAll(/from '(\.[^']+)\.js'/g)]
    .map(([, path]) => join(dirname(file), `${path}.ts`))
    .filter((imported) => imported.startsWith(ROOT));

it('has no import cycle, not even of types', () => {
  const cleared = new Set();
  const visit = (file, path) => {
    if (cleared.has(file)) return;
    expect(path).not.toContain(relative(ROOT, file));
    for (const imported of importsOf(file)) visit(imported, [...path, relative(ROOT, file)]);
    cleared.add(file);
  };
  for (const name of readdirSync(ROOT, { recursive: true, encoding: 'utf8' }))
    if (name.endsWith('.ts')) visit(join(ROOT, name), []);
  expect(cleared).toContain(join(ROOT, 'step', 'transport.ts'));
});
