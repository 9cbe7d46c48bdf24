import { accessSync, constants, existsSync, mkdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from './errors.js';

const NOT_A_FOLDER = 'part of its path is a file, not a folder. Check the path.';
const NO_PERMISSION = 'permission denied. Change the permissions, or use another path.';
const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path.',
  EISDIR: 'it is a folder. Name a file.',
  ENOTDIR: NOT_A_FOLDER,
  EEXIST: NOT_A_FOLDER,
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EROFS: 'the file system is read-only. Use another path.',
  ENOSPC: 'the disk is full. Free some space, or use another path.',
};
const NOT_UTF8 = 'it is not UTF-8 text. Save it with the encoding UTF-8.';

function causeOf(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return code === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? NOT_UTF8 : (CAUSES[code] ?? message);
}

/** The text of a UTF-8 file, without its byte order mark. */
export function readText(path: string, maxMegabytes = 256): string {
  try {
    if (statSync(path).size > maxMegabytes * 1e6) {
      throw new Error(`it is larger than the limit of ${maxMegabytes} MB. Check that it is the right file.`);
    }
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${causeOf(error)}`);
  }
}

/** One level at a time: Node's recursive mkdir never returns where the system refuses with ENOENT, as in /proc. */
function makeFolder(path: string): void {
  if (existsSync(path) || path === dirname(path)) return;
  makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    if (!existsSync(path)) throw error; // unless another shard has just made it
  }
}

function nearestExisting(path: string): string {
  return existsSync(path) || path === dirname(path) ? path : nearestExisting(dirname(path));
}

/** Refuses an output file that cannot be written, or that is the `input` itself, before any work is spent on it. */
export function requireWritable(path: string, input?: string): void {
  const target = resolve(path);
  const folder = nearestExisting(dirname(target));
  try {
    if (!statSync(folder).isDirectory()) throw new Error(NOT_A_FOLDER);
    accessSync(folder, constants.W_OK);
    if (!existsSync(target)) return;
    if (statSync(target).isDirectory()) throw new Error(CAUSES.EISDIR);
    if (input !== undefined && existsSync(input) && realpathSync(input) === realpathSync(target))
      throw new Error('it is the input itself. Choose another name.');
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${causeOf(error)}`);
  }
}

/** Writes a whole file or nothing, and makes its folders. */
export function writeFile(path: string, text: string): void {
  try {
    makeFolder(dirname(resolve(path)));
    writeFileAtomic.sync(path, text);
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${causeOf(error)}`);
  }
}
