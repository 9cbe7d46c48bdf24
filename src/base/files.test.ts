import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../test/support.js';
import { readText, requireWritable, writeFile } from './files.js';

const folder = scratchFolder();

it('makes folders, and reads text back without a byte order mark', () => {
  const path = join(folder, 'new', 'deep', 'file.yaml');
  writeFile(path, '\ufeffτ: 1');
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

it('says why a file cannot be written', () => {
  writeFile(join(folder, 'plain'), '');
  expect(() => writeFile(join(folder, 'plain', 'out.json'), '')).toThrow('is a file, not a folder');
});

it('refuses an output beforehand, and makes nothing', () => {
  const [input, link] = [join(folder, 'input.yaml'), join(folder, 'link.csv')];
  writeFile(input, '');
  symlinkSync(input, link);
  expect(() => requireWritable(link, input)).toThrow('it is the input itself');
  expect(() => requireWritable(join(input, 'deep', 'out.json'))).toThrow('is a file, not a folder');
  expect(() => requireWritable(folder)).toThrow('it is a folder');
  requireWritable(join(folder, 'later', 'out.json'), input);
  expect(existsSync(join(folder, 'later'))).toBe(false);
});
