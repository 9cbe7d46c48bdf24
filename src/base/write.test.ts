import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../test/support.js';
import { requireWritable, writeFile } from './write.js';

const folder = scratchFolder();
const kind = { name: 'a note', isOurs: (text) => text.startsWith('note') };
const output = (name, options = {}) => ({ path: join(folder, name), kind, ...options });
const read = (name) => fs.readFileSync(join(folder, name), 'utf8');

function existing(name, content) {
  fs.writeFileSync(join(folder, name), content);
  return output(name);
}

it('makes folders when it writes, and not before', () => {
  requireWritable(output('new/deep/note'));
  expect(fs.existsSync(join(folder, 'new'))).toBe(false);
  writeFile(output('new/deep/note'), 'note τ');
  expect([fs.readdirSync(join(folder, 'new/deep')), read('new/deep/note')]).toEqual([['note'], 'note τ']);
});

it.each(['note 1', ''])('replaces the text "%s", and keeps the permissions', (old) => {
  const file = existing('ours', old);
  fs.chmodSync(file.path, 0o662);
  writeFile(file, 'note 2');
  expect([read('ours'), fs.statSync(file.path).mode & 0o777]).toEqual(['note 2', 0o662]);
});

it.each(['thesis', Buffer.of(0xff, 0)])('replaces another file only by force', (content) => {
  const file = existing('theirs', content);
  expect(() => requireWritable(file)).toThrow('is not a note that wpg wrote');
  expect(() => writeFile(file, 'note')).toThrow('--force');
  expect(fs.readFileSync(file.path)).toEqual(Buffer.from(content));
  writeFile({ ...file, force: true }, 'note');
  expect(read('theirs')).toBe('note');
});

it('follows a link, even to a file that does not exist yet', () => {
  fs.symlinkSync('target', join(folder, 'link'));
  for (const text of ['note 1', 'note 2']) {
    writeFile(output('link'), text);
    expect([read('target'), fs.readlinkSync(join(folder, 'link'))]).toEqual([text, 'target']);
  }
});

it('says why a file cannot be written, even by force', () => {
  const { path: input } = existing('input', 'note');
  fs.symlinkSync(input, join(folder, 'alias'));
  fs.symlinkSync('loop', join(folder, 'loop'));
  const check = (name) => () => requireWritable(output(name, { input, force: true }));
  expect(check('alias')).toThrow('it is the input itself');
  expect(check('input/deep/note')).toThrow('is a file, not a folder');
  expect(check('.')).toThrow('it is a folder');
  expect(check('loop')).toThrow('form a loop');
});
