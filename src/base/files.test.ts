import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../test/support.js';
import { readText } from './files.js';

const folder = scratchFolder();

it('reads text without a byte order mark', () => {
  const path = join(folder, 'file.yaml');
  writeFileSync(path, '\ufeffτ: 1');
  expect(readText(path)).toBe('τ: 1');
});

it('says why a file cannot be read', () => {
  const path = join(folder, 'latin1.yaml');
  writeFileSync(path, Buffer.from('usé: 1', 'latin1'));
  expect(() => readText(path)).toThrow('Save it with the encoding UTF-8');
  expect(() => readText(path, 1e-6)).toThrow('larger than the limit');
  expect(() => readText(join(folder, 'absent.yaml'))).toThrow(/absent\.yaml: there is no such file/);
  expect(() => readText(folder)).toThrow('it is a folder');
});
