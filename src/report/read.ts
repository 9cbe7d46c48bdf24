import { z } from 'zod';
import { attempt, InputError } from '../base/errors.js';
import { readText } from '../base/files.js';
import { quoted } from '../base/suggest.js';
import type { FileKind } from '../base/write.js';
import { conformResult } from '../conform/result.js';
import { runResult } from '../engine/result.js';
import { sweepResult } from '../engine/sweep/result.js';
import { auditResult } from '../theory/audit/result.js';
import { checkResult } from '../verify/check/result.js';
import { mutantsResult } from '../verify/mutants/result.js';
import {
  falsifyResult,
  lemmasResult,
  replayResult,
  shrinkResult,
  type LemmasResult,
} from '../verify/refute/result.js';
import { bestConstantResult, tightenResult, type BestConstantResult } from '../verify/tighten/result.js';

const SCHEMAS = {
  check: checkResult,
  audit: auditResult,
  run: runResult,
  sweep: sweepResult,
  tighten: tightenResult,
  mutants: mutantsResult,
  falsify: falsifyResult,
  shrink: shrinkResult,
  replay: replayResult,
  conform: conformResult,
};

export type StoredResult = z.infer<(typeof SCHEMAS)[keyof typeof SCHEMAS]> | BestConstantResult;

const CURE = `Give what one of these commands printed with --json: ${Object.keys(SCHEMAS).join(', ')}.`;

/** Checks what a command printed with `--json`. Throws an InputError that begins with `name`. */
export function resultFromData(data: unknown, name: string): StoredResult | LemmasResult {
  const { command, message } = Object(data);
  if (command === undefined && typeof message === 'string')
    throw new InputError(`${name} holds no result, as its command failed: ${quoted(message)}`);
  if (typeof command !== 'string' || !Object.hasOwn(SCHEMAS, command))
    throw new InputError(`${name} is not a result. ${CURE}`);
  const other =
    'conjectures' in Object(data) ? lemmasResult : 'best' in Object(data) ? bestConstantResult : undefined;
  const parsed = (other ?? SCHEMAS[command as keyof typeof SCHEMAS]).safeParse(data);
  if (parsed.success) return parsed.data;
  const [{ path, message: fault }] = parsed.error.issues;
  const place = path.length > 0 ? ` at ${z.core.toDotPath(path)}` : '';
  throw new InputError(
    `${name} is damaged${place}: ${fault.replace(/^Invalid input: /, '')}. Make it again with \`wpg ${command} --json\`.`,
  );
}

function parseResult(text: string, name: string): StoredResult | LemmasResult {
  const data: unknown = attempt(SyntaxError, () => JSON.parse(text));
  if (!(data instanceof SyntaxError)) return resultFromData(data, name);
  throw new InputError(`${name} is not JSON, or is cut short (${quoted(data.message)}). ${CURE}`);
}

export function readResult(path: string): StoredResult | LemmasResult {
  return parseResult(readText(path), path);
}

export const RESULT_FILE: FileKind = { name: 'a result', isOurs: (text) => Boolean(parseResult(text, '')) };
