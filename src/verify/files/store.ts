import { createHash } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, InputError } from '../../base/errors.js';
import { causeOf } from '../../base/files.js';
import { isOfKind, requireWritable, writeFile, type FileKind } from '../../base/write.js';
import type { Claim } from '../../claims/claim.js';
import { mdpOf } from '../../generate/derived.js';
import type { ProblemData } from '../../problem/write.js';
import { parseYaml, toYaml } from '../../problem/yaml.js';
import { screenAssumptions } from '../../theory/assumptions.js';
import { caseBlockOf, counterexampleData, loadCounterexample, type Stored } from './counterexample.js';
import { memberOf } from './read-family.js';
import type { Failure } from '../failure.js';

const HEADING = 'Check it again with: wpg replay FILE';
const NAME_LENGTH = 40;

/** The result of `read`, or undefined if it meets bad input. */
function unlessBad<T>(read: () => T): T | undefined {
  const found = attempt(InputError, read);
  return found instanceof InputError ? undefined : found;
}

/** What wpg records in every `case` block, and a person who writes one need not. */
const RECORDED = ['id', 'scene', 'claim', 'lhs', 'rhs', 'error'];

const CASE_FILE: FileKind = {
  name: 'a counterexample',
  isOurs(text) {
    const root = parseYaml(text, '');
    const block = caseBlockOf(root)?.table();
    return root.table().has('format') && RECORDED.every((key) => block?.has(key));
  },
};

/** Refuses a path at which `writeCaseFile` would fail, before the search. */
export function checkReplaceable(path: string, force?: boolean): void {
  requireWritable({ path, kind: CASE_FILE, force });
}

export function writeCounterexample(path: string, claim: Claim, failure: Failure, force?: boolean): void {
  writeCaseFile(path, counterexampleData(claim, failure), force);
}

/** Writes a counterexample or witness file: JSON if its name says so, or else YAML. */
export function writeCaseFile(path: string, data: ProblemData, force?: boolean): void {
  const text = /\.json$/i.test(path) ? `${JSON.stringify(data, null, 2)}\n` : toYaml(data, HEADING);
  writeFile({ path, kind: CASE_FILE, force }, text);
}

/**
 * Adds a failure to a folder and returns its path. The name ends in a digest of the content, and in more of it if a
 * damaged or foreign file has that name. So nothing is replaced.
 */
export function storeCounterexample(folder: string, claim: Claim, failure: Failure): string {
  const text = JSON.stringify(counterexampleData(claim, failure));
  const digest = createHash('sha256').update(text).digest('hex');
  const words = claim.id === 'conjecture' ? failure.finding.relation : claim.id;
  const stem = (words.match(/[A-Za-z0-9_]+/g) ?? []).join('-').slice(0, NAME_LENGTH);
  const [usual, longer] = [8, 16].map((digits) => join(folder, `${stem}-${digest.slice(0, digits)}.yaml`));
  if (existsSync(usual) && isOfKind(usual, CASE_FILE)) return usual;
  const path = existsSync(usual) ? longer : usual;
  writeCounterexample(path, claim, failure);
  return path;
}

/** The YAML and JSON files in a folder, in the order of their names. Undefined if there is no such folder. */
export function filesIn(folder: string, { recursive = false } = {}): string[] | undefined {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return undefined;
  try {
    return readdirSync(folder, { withFileTypes: true, recursive })
      .filter((entry) => (entry.isFile() || entry.isSymbolicLink()) && /\.(ya?ml|json)$/i.test(entry.name))
      .map(({ parentPath, name }) => join(parentPath, name))
      .sort();
  } catch (error) {
    throw new InputError(`Cannot read ${folder}: ${causeOf(error)}`);
  }
}

/** The counterexamples in a folder. Other files there are passed over. */
export function loadStore(folder: string): Stored[] {
  return (filesIn(folder) ?? []).flatMap((path) => unlessBad(() => loadCounterexample(path)) ?? []);
}

/**
 * The stored cases that once refuted a claim. Their pinned constants are dropped, so that they are judged as
 * a freshly drawn case would be. One that breaks the paper's assumptions, or that is
 * under another algorithm, is passed over.
 */
export function storedFor(claim: Claim, store: readonly Stored[]): Pick<Stored, 'path' | 'drawn'>[] {
  const isSame = ({ id, scene, statement: [{ text }] }: Claim): boolean =>
    scene.id === claim.scene.id &&
    ((id !== 'conjecture' && id === claim.id) || claim.statement.some((relation) => relation.text === text));
  return store
    .filter((stored) => isSame(stored.claim) && !screenAssumptions(mdpOf(stored.drawn.problem)))
    .flatMap(({ path, drawn }) => {
      const algorithm = memberOf(claim.algorithm, drawn.algorithm);
      const problem = { ...drawn.problem, constants: undefined };
      return algorithm === null ? [] : { path, drawn: { ...drawn, problem, algorithm } };
    });
}
