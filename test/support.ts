/** What tests that touch files or run the command have in common. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll } from 'vitest';

/** The built command. `npm test` builds it first. */
export const MAIN = resolve('dist/cli/main.js');

/** A new folder that is removed after the enclosing suite. The space in its name tests the quoting of paths. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'wpg test '));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function wpgIn(cwd: string, ...args: string[]) {
  return spawnSync(process.execPath, [MAIN, ...args], { cwd, encoding: 'utf8' });
}
