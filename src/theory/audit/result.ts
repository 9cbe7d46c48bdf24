import type { WideJson } from '../../base/wide.js';
import type { Inputs } from '../setting.js';
import type { Line } from './constants.js';
import type { Slack } from './slack.js';

/** The best eta for a theorem, and the k from which it guarantees the gap. `log10Steps` counts 0 steps as 1. */
export interface Guarantee {
  readonly eta: WideJson;
  readonly steps: WideJson;
  readonly log10Eta: number;
  readonly log10Steps: number;
}

/** Where an input is only estimated, `certificate` is null and `estimate` stands in its place. */
export interface Certified {
  readonly certificate: Guarantee | null;
  readonly estimate?: Guarantee;
}

export interface TheoremAudit extends Certified {
  readonly log10: Readonly<Record<string, number | null>>;
  readonly constants: readonly Line[];
  /** For each constant that is a maximum or a minimum, the term that attains it. */
  readonly binding: Readonly<Record<string, string>>;
}

export interface Measured {
  /** The best step size found, and the steps it takes; null if no run reached the gap. */
  readonly eta: number | null;
  readonly steps: number | null;
  /** The gap after those steps. If they are null, the smallest gap of any run, at `bestEta` after `bestSteps`. */
  readonly bestGap: number | null;
  readonly bestEta: number | null;
  readonly bestSteps: number | null;
  /** A bound on the numerical error of `bestGap`. */
  readonly error: number | null;
  /** max (T*V - V)/(1 - gamma) at that iterate: a bound on its gap that needs no V*. */
  readonly aPosteriori: number | null;
  /** The gap as k tends to infinity is about coefficient * eta^2. Each order is the slope from the point before. */
  readonly bias: {
    readonly coefficient: number;
    readonly order: number | null;
    readonly floors: readonly { readonly eta: number; readonly gap: number; readonly order: number | null }[];
  } | null;
}

/** What `wpg audit --json` prints. */
export interface AuditResult {
  readonly command: 'audit';
  readonly problem: { readonly file: string | null; readonly states: number } & Record<
    'd' | 'gamma' | 'tau' | 'beta',
    number
  >;
  readonly eps: number;
  readonly inputs: Inputs;
  /** The bound on E_0 from which the certificates start. */
  readonly initialGap: number;
  /** `recursion` is (43) unsimplified. */
  readonly paper: TheoremAudit & { readonly recursion: Certified };
  readonly sharpened: TheoremAudit;
  readonly measured: Measured;
  readonly slack: Slack | null;
  readonly notes: readonly string[];
}
