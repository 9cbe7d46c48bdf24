import { extname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../base/errors.js';
import { readText } from '../base/files.js';

const JAVASCRIPT = ['.mjs', '.js', '.cjs'];

const inPackage = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The command that serves an implementation's file over JSON lines. */
export function commandFor(file: string, python: string): string[] {
  const extension = extname(file).toLowerCase();
  if (extension !== '.py' && !JAVASCRIPT.includes(extension)) {
    throw new InputError(
      `${file} is neither a .py nor a .mjs file. For a program that speaks JSON lines, write: wpg conform -- COMMAND`,
    );
  }
  // A file that cannot be read is bad input, not a crash.
  readText(file);
  return extension === '.py'
    ? [python, inPackage('python/wpg_conform.py'), resolve(file)]
    : [process.execPath, inPackage('dist/conform/host.js'), resolve(file)];
}
