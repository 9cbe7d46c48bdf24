import { createHash } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, InputError } from '../../base/errors.js';
import { writeFile } from '../../base/files.js';
import type { Claim } from '../../claims/claim.js';
import type { ProblemData } from '../../problem/write.js';
import { readYaml, toYaml } from '../../problem/yaml.js';
import { caseBlockOf, counterexampleData, loadCounterexample, type Stored } from './counterexample.js';
import type { Failure } from '../failure.js';

const HEADING = 'Check it again with: wpg replay FILE';
const NAME_LENGTH = 40;

/** The result of `read`, or undefined if it meets bad input. */
function unlessBad<T>(read: () => T): T | undefined {
  const found = attempt(InputError, read);
  return found instanceof InputError ? undefined : found;
}

/** Only a counterexample file may be replaced by another without `force`. */
export function checkReplaceable(
  path: string,
  force = false,
  cure = 'Choose another name, or add --force.',
): void {
  if (path === '') throw new InputError('The name of the output file is empty.');
  if (!existsSync(path)) return;
  if (statSync(path).isDirectory()) throw new InputError(`${path} is a folder. Name a file.`);
  if (!force && !unlessBad(() => caseBlockOf(readYaml(path))))
    throw new InputError(`${path} exists, and is not a counterexample. ${cure}`);
}

export function writeCounterexample(path: string, claim: Claim, failure: Failure): void {
  writeCaseFile(path, counterexampleData(claim, failure));
}

/** Writes a counterexample or witness file: JSON if its name says so, or else YAML. */
export function writeCaseFile(path: string, data: ProblemData): void {
  writeFile(path, /\.json$/i.test(path) ? `${JSON.stringify(data, null, 2)}\n` : toYaml(data, HEADING));
}

/** Adds a failure to a folder and returns its path. The name ends in a digest, so no other file is replaced. */
export function storeCounterexample(folder: string, claim: Claim, failure: Failure): string {
  const text = JSON.stringify(counterexampleData(claim, failure));
  const digest = createHash('sha256').update(text).digest('hex').slice(0, 8);
  const words = claim.id === 'conjecture' ? failure.finding.relation : claim.id;
  const stem = (words.match(/[A-Za-z0-9_]+/g) ?? []).join('-').slice(0, NAME_LENGTH);
  const path = join(folder, `${stem}-${digest}.yaml`);
  if (!existsSync(path)) writeCounterexample(path, claim, failure);
  return path;
}

/** The YAML and JSON files in a folder, in the order of their names. Undefined if there is no such folder. */
export function filesIn(folder: string): string[] | undefined {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return undefined;
  const names = readdirSync(folder).filter((name) => /\.(ya?ml|json)$/i.test(name));
  return names.sort().map((name) => join(folder, name));
}

/** The counterexamples in a folder. Other files there are passed over. */
export function loadStore(folder: string): Stored[] {
  return (filesIn(folder) ?? []).flatMap((path) => unlessBad(() => loadCounterexample(path)) ?? []);
}

/**
 * The stored cases that once refuted a claim. Their pinned constants are dropped, so that they are judged as
 * a freshly drawn case would be.
 */
export function storedFor(claim: Claim, store: readonly Stored[]): Pick<Stored, 'path' | 'drawn'>[] {
  const isSame = ({ id, scene, statement: [{ text }] }: Claim): boolean =>
    scene.id === claim.scene.id &&
    ((id !== 'conjecture' && id === claim.id) || claim.statement.some((relation) => relation.text === text));
  return store
    .filter((stored) => isSame(stored.claim))
    .map(({ path, drawn }) => ({
      path,
      drawn: { ...drawn, problem: { ...drawn.problem, constants: undefined } },
    }));
}
