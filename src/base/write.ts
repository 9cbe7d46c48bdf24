// The one way in which wpg writes. A file is replaced whole or not at all; a pipe or device is written to.
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt, InputError } from './errors.js';
import { CAUSES, causeOf, readText } from './files.js';

/** A kind of file that wpg writes. */
export interface FileKind {
  /** As in "it is not a trace". */
  readonly name: string;
  /** Whether wpg wrote this text, in this release or an earlier one. An InputError means no. */
  isOurs(text: string): boolean;
}

export interface Output {
  readonly path: string;
  readonly kind: FileKind;
  /** Replace even a file that wpg did not write. */
  readonly force?: boolean;
  /** The command's input, which is never replaced. */
  readonly input?: string;
}

const LARGEST_MEGABYTES = 500;
const DESCRIPTORS = ['/dev/fd', `/proc/${process.pid}/fd`];

const statOf = (path: string): fs.Stats | undefined => fs.statSync(path, { throwIfNoEntry: false });
const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

function writing<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new InputError(`Cannot write ${name}: ${causeOf(error)}`);
  }
}

/** Where a path's symbolic links end: at a file, which need not exist, or at an open descriptor, as /dev/stdout does. */
function destinationOf(path: string): string | number {
  if (!fs.existsSync(dirname(path))) return resolve(path);
  const folder = fs.realpathSync.native(dirname(path));
  if (DESCRIPTORS.includes(folder)) return Number(basename(path));
  const file = join(folder, basename(path));
  const isLink = fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? destinationOf(resolve(folder, fs.readlinkSync(file))) : file;
}

function nearestExisting(path: string): string {
  return fs.existsSync(path) || path === dirname(path) ? path : nearestExisting(dirname(path));
}

/** Whether a regular file holds text of the given kind. */
export function isOfKind(path: string, kind: FileKind): boolean {
  return (
    statOf(path)?.isFile() === true &&
    attempt(InputError, () => kind.isOurs(readText(path, LARGEST_MEGABYTES))) === true
  );
}

function checkedDestination({ path, kind, force, input }: Output): string | number {
  const old = statOf(path);
  if (old?.isDirectory() || path.endsWith('/')) throw new Error(CAUSES.EISDIR);
  const destination = destinationOf(path);
  if (typeof destination === 'number') {
    fs.fstatSync(destination);
    return destination;
  }
  if (old) fs.accessSync(destination, fs.constants.W_OK);
  if (old && !old.isFile()) return destination;
  fs.accessSync(nearestExisting(dirname(destination)), fs.constants.W_OK);
  if (!old) return destination;
  if (input !== undefined && fs.existsSync(input) && destinationOf(input) === destination)
    throw new Error('it is the input itself. Choose another name.');
  if (force || old.size === 0 || isOfKind(destination, kind)) return destination;
  throw new Error(`it exists, and is not ${kind.name} that wpg wrote. Choose another path, or add --force.`);
}

/** Refuses an output that `writeFile` would refuse, before any work is spent on it. It makes nothing. */
export function requireWritable(output: Output): void {
  if (output.path === '') throw new InputError('The name of the output file is empty.');
  writing(output.path, () => checkedDestination(output));
}

/** One call may write only a part, or nothing while a pipe is full. A reader that has left wants no more. */
function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;) {
    try {
      done += fs.writeSync(descriptor, bytes, done);
    } catch (error) {
      if (codeOf(error) === 'EPIPE') return;
      if (codeOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1); // sleeps for a millisecond
    }
  }
}

function withOpen(
  path: string,
  flags: string,
  mode: number | undefined,
  use: (descriptor: number) => void,
): void {
  const descriptor = fs.openSync(path, flags, mode);
  try {
    use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** One level at a time: Node's recursive mkdir never returns where the system refuses with ENOENT, as in /proc. */
function makeFolder(path: string): void {
  if (fs.existsSync(path) || path === dirname(path)) return;
  makeFolder(dirname(path));
  try {
    fs.mkdirSync(path);
  } catch (error) {
    if (!fs.existsSync(path)) throw error; // unless another shard has just made it
  }
}

function keepPermissions(descriptor: number, { uid, gid, mode }: fs.Stats): void {
  try {
    fs.fchownSync(descriptor, uid, gid);
  } catch (error) {
    if (codeOf(error) !== 'EPERM' && codeOf(error) !== 'EINVAL') throw error; // only root may give a file away
  }
  fs.fchmodSync(descriptor, mode);
}

/** Writes a temporary file beside `path`, and renames it once it is whole. */
function replace(path: string, text: string, old?: fs.Stats): void {
  makeFolder(dirname(path));
  const temporary = join(dirname(path), `.wpg-${randomUUID()}.tmp`);
  try {
    withOpen(temporary, 'wx', old?.mode, (descriptor) => {
      if (old) keepPermissions(descriptor, old);
      writeAll(descriptor, text);
      fs.fsyncSync(descriptor);
    });
    fs.renameSync(temporary, path);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** Writes all of a text, or throws an InputError. It makes folders, follows links and keeps permissions. */
export function writeFile(output: Output, text: string): void {
  writing(output.path, () => {
    const destination = checkedDestination(output);
    if (typeof destination === 'number') return writeAll(destination, text);
    const old = statOf(destination);
    if (!old || old.isFile()) return replace(destination, text, old);
    withOpen(destination, 'w', undefined, (descriptor) => writeAll(descriptor, text));
  });
}

/** Unlike `console.log`, it throws an InputError if the text does not all arrive. */
export function writeStandardOutput(text: string): void {
  writing('standard output', () => writeAll(1, text));
}
