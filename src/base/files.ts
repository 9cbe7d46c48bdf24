import { readFileSync, statSync } from 'node:fs';
import { InputError } from './errors.js';

const NOT_A_FOLDER = 'part of its path is a file, not a folder. Check the path.';
const NO_PERMISSION = 'permission denied. Change the permissions, or use another path.';
export const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path.',
  EISDIR: 'it is a folder. Name a file.',
  ENOTDIR: NOT_A_FOLDER,
  EEXIST: NOT_A_FOLDER,
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EROFS: 'the file system is read-only. Use another path.',
  ELOOP: 'its symbolic links form a loop. Check the path.',
  EBADF: 'it is not open for writing. Check the redirection.',
  EFBIG: 'it would exceed the limit on the size of a file. Raise that limit (ulimit -f).',
  EDQUOT: 'the disk quota is used up. Free some space, or use another path.',
  ENOSPC: 'the disk is full. Free some space, or use another path.',
};
const NOT_UTF8 = 'it is not UTF-8 text. Save it with the encoding UTF-8.';

/** A system error in plain words, with its cure. */
export function causeOf(error: unknown): string {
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
