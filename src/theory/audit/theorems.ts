import * as wide from '../../base/wide.js';
import type { Wide } from '../../base/wide.js';
import type { Setting } from '../setting.js';
import { stepBounds, valueBounds, type PaperConstants } from '../paper.js';
import { lsiFactors, sharpenedConstants, sharpenedStepBounds } from '../sharpened.js';
import {
  bestSchedule,
  mainBound,
  sharpenedBound,
  simplified,
  unsimplified,
  type Theorem,
} from '../certificate.js';
import { paperLines, sharpenedLines } from './constants.js';
import type { AuditResult, Certified, Line } from './result.js';
import type { Measurement } from './measure.js';

export interface Goal {
  readonly E_0: number;
  readonly eps: number;
  /** Whether some input is only estimated. */
  readonly isEstimate: boolean;
}

function certify(theorem: Theorem, { E_0, eps, isEstimate }: Goal): Certified {
  const { eta, steps } = bestSchedule(theorem, E_0, eps);
  const guarantee = {
    eta: wide.toJson(eta),
    steps: wide.toJson(steps),
    log10Eta: wide.log10(eta),
    log10Steps: wide.log10(wide.max(1, steps)),
  };
  return isEstimate ? { certificate: null, estimate: guarantee } : { certificate: guarantee };
}

/** Null for a constant that is not positive. */
function logarithms(lines: readonly Line[]): Record<string, number | null> {
  const entries = lines.map(({ name, value }) => [name, wide.log10(wide.fromJson(value))] as const);
  return Object.fromEntries(entries.map(([name, log]) => [name, Number.isFinite(log) ? log : null]));
}

function attaining(extreme: (...values: Wide[]) => Wide, terms: Record<string, Wide>): string {
  const value = extreme(...Object.values(terms));
  return Object.keys(terms).find((name) => wide.compare(terms[name], value) === 0) as string;
}

/** Both theorems' constants and certificates. */
export function auditTheorems(
  setting: Setting,
  paper: PaperConstants,
  goal: Goal,
  measurement: Measurement,
): Pick<AuditResult, 'paper' | 'sharpened'> {
  const sharp = sharpenedConstants(setting);
  const [ofPaper, ofSharp] = [
    paperLines(setting, paper, measurement),
    sharpenedLines(setting, sharp, measurement),
  ];
  return {
    paper: {
      log10: logarithms(ofPaper),
      ...certify(simplified(mainBound(setting, paper)), goal),
      recursion: certify(unsimplified(setting, paper), goal),
      binding: {
        V_bar: attaining(wide.max, valueBounds(paper)),
        eta_0: attaining(wide.min, stepBounds(setting, paper)),
      },
      constants: ofPaper,
    },
    sharpened: {
      log10: logarithms(ofSharp),
      ...certify(simplified(sharpenedBound(setting, sharp)), goal),
      binding: {
        alpha: attaining(wide.max, lsiFactors(setting, sharp)),
        eta_0: attaining(wide.min, sharpenedStepBounds(setting, sharp)),
      },
      constants: ofSharp,
    },
  };
}
