import { InputError } from '../base/errors.js';
import { seedOf } from '../base/options.js';
import { suggestion } from '../base/suggest.js';
import { Child } from '../conform/child.js';
import { CONVENTIONS } from '../conform/conventions.js';
import { examine } from '../conform/examine.js';
import type { ConformResult, Examination, Settings } from '../conform/result.js';
import { commandFor } from '../conform/launch.js';
import { askModule, type Implementation } from '../conform/protocol.js';

export interface ConformOptions extends Partial<Omit<Settings, 'seed'>> {
  readonly seed?: number | 'random';
  /** Seconds that another process may take over one call. */
  readonly timeout?: number;
  /** The interpreter for a .py file. */
  readonly python?: string;
}

const DAY = 86_400;

function settingsOf({ level = 1e-6, convention = 'eta', seed }: ConformOptions): Settings {
  if (!(level >= 1e-15 && level <= 0.5)) {
    throw new InputError(`The level is a false-alarm rate from 1e-15 to 0.5, not ${level}.`);
  }
  if (!Object.hasOwn(CONVENTIONS, convention)) {
    const known = Object.keys(CONVENTIONS);
    throw new InputError(`There is no convention ${convention}. ${suggestion(String(convention), known)}`);
  }
  return { level, convention, seed: seedOf(seed) };
}

/**
 * Tests whether an implementation's step is update (16). It is a .py or .mjs file, a command that speaks
 * JSON lines (the program, then its arguments), or an object with a `step`, which runs in this process.
 */
export async function conform(
  implementation: string | readonly string[] | Implementation,
  options: ConformOptions = {},
): Promise<ConformResult> {
  const settings = settingsOf(options);
  const { timeout = 20, python = 'python3' } = options;
  if (!(timeout > 0 && timeout <= DAY)) {
    throw new InputError(`The timeout is in seconds, above 0 and at most ${DAY}, not ${timeout}.`);
  }
  const result = (name: string, examination: Examination): ConformResult => ({
    command: 'conform',
    implementation: name,
    ...settings,
    ...examination,
  });
  if (typeof implementation !== 'string' && !Array.isArray(implementation)) {
    return result('step', await examine(askModule(Object(implementation)), settings));
  }

  const command = typeof implementation === 'string' ? commandFor(implementation, python) : implementation;
  if (!command[0]) throw new InputError('The command to run is empty.');
  const child = new Child(command, timeout);
  try {
    return result([implementation].flat().join(' '), await examine(child.ask, settings));
  } finally {
    await child.stop();
  }
}
