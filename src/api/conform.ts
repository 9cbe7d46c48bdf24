import { InputError } from '../base/errors.js';
import { requireSeconds, seedOf } from '../base/options.js';
import { suggestion } from '../base/suggest.js';
import { Child } from '../conform/child.js';
import { CONVENTIONS } from '../conform/conventions.js';
import { examine } from '../conform/examine.js';
import type { ConformResult, Examination, Settings } from '../conform/result.js';
import { commandFor } from '../conform/launch.js';
import { askModule, type Critic, type Implementation, type Session } from '../conform/protocol.js';
import { Stopper } from '../conform/stopping.js';

export interface ConformOptions extends Partial<Omit<Settings, 'seed' | 'box'>> {
  /** Declares that each coordinate of the result is clipped to these bounds. One may be infinite. */
  readonly box?: readonly [low: number, high: number];
  readonly seed?: number | 'random';
  /** Seconds that another process may take over one call. */
  readonly timeout?: number;
  /** Stop after this long in all, or when the signal is aborted. A fault that was seen by then stands. */
  readonly seconds?: number;
  readonly signal?: AbortSignal;
  /** The interpreter for a .py file. */
  readonly python?: string;
}

const DAY = 86_400;

/** Beyond these the probes' numbers, scaled to the box, would leave the range of float32. */
const BOX = { widest: 1e9, narrowest: 1e-6 };

function boundsOf(box: readonly number[]): Settings['box'] {
  const isPair = Array.isArray(box) && box.length === 2 && box.every((bound) => typeof bound === 'number');
  const finite = isPair ? box.filter(Number.isFinite) : [];
  if (
    finite.length === 0 ||
    !(box[1] - box[0] >= BOX.narrowest) ||
    finite.some((bound) => Math.abs(bound) > BOX.widest)
  ) {
    throw new InputError(
      'The box is two numbers LO,HI, such as -1,1, with HI at least 1e-6 above LO. Each is at most 1e9 in size; one may be inf or -inf.',
    );
  }
  const [low, high] = box.map((bound) => (Number.isFinite(bound) ? bound : null));
  return [low, high];
}

function settingsOf({ level = 1e-6, convention = 'eta', seed, box }: ConformOptions): Settings {
  if (!(level >= 1e-15 && level <= 0.5)) {
    throw new InputError(`The level is a false-alarm rate from 1e-15 to 0.5, not ${level}.`);
  }
  if (!Object.hasOwn(CONVENTIONS, convention)) {
    const known = Object.keys(CONVENTIONS);
    throw new InputError(`There is no convention ${convention}. ${suggestion(String(convention), known)}`);
  }
  return { level, convention, seed: seedOf(seed), ...(box !== undefined && { box: boundsOf(box) }) };
}

/**
 * Tests whether an implementation's step is update (16). It is a .py or .mjs file, a command that speaks
 * JSON lines (the program, then its arguments), or an object with a `step` or critic hooks, which runs in this process.
 */
export async function conform(
  implementation: string | readonly string[] | Implementation | Critic,
  options: ConformOptions = {},
): Promise<ConformResult> {
  const settings = settingsOf(options);
  const { timeout = 20, python = 'python3' } = options;
  if (!(timeout > 0 && timeout <= DAY)) {
    throw new InputError(`The timeout is in seconds, above 0 and at most ${DAY}, not ${timeout}.`);
  }
  const stopper = new Stopper(requireSeconds(options.seconds), options.signal);
  const result = (name: string, examination: Examination): ConformResult => ({
    command: 'conform',
    implementation: name,
    ...settings,
    ...examination,
    ...(stopper.stopped && { stopped: stopper.stopped }),
  });
  if (typeof implementation !== 'string' && !Array.isArray(implementation)) {
    const ask = stopper.guard(askModule(Object(implementation)));
    return result('step', await examine((work) => work(ask), settings));
  }

  const command = typeof implementation === 'string' ? commandFor(implementation, python) : implementation;
  if (!command[0]) throw new InputError('The command to run is empty.');
  const session: Session = async (work) => {
    const child = new Child(command, timeout);
    try {
      return await work(stopper.guard(child.ask));
    } finally {
      await child.stop();
    }
  };
  return result([implementation].flat().join(' '), await examine(session, settings));
}
