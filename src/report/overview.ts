import { stripVTControlCharacters } from 'node:util';
import { stopNote } from '../base/stoppable.js';
import type { WideJson } from '../base/wide.js';
import type { ConformResult } from '../conform/result.js';
import type { AnyRunResult } from '../engine/result.js';
import type { AuditResult } from '../theory/audit/result.js';
import type { CheckResult } from '../verify/check/result.js';
import type { MutantsResult } from '../verify/mutants/result.js';
import type { ConjectureResult, ReplayResult } from '../verify/refute/result.js';
import type { BestConstantResult, TightenResult } from '../verify/tighten/result.js';
import { againstExpected, overallVerdict, type Verdict } from '../verify/verdict.js';
import { bestConstantHeadline } from './best-constant.js';
import { checkSuite, summaryOf } from './check.js';
import { junitCase, type JunitSuite } from './junit.js';
import type { SweepResult } from '../engine/sweep/result.js';
import type { StoredResult } from './read.js';
import { runTitle } from './run.js';
import { orderLines, sweepTitle } from './sweep.js';
import { shown, whereText } from './text.js';
import { algorithmLines } from './algorithm.js';

/** A result in one plain line, with which every form of the report opens. */
export interface Overview {
  readonly title: string;
  /** Null for a measurement, which neither passes nor fails. */
  readonly verdict: Verdict | null;
  /** The verdict, as its command words it. */
  readonly word: string;
  readonly headline: string;
}

const MEASURED = { verdict: null, word: 'measured' };
const TIGHT = 0.9;

const share = <T>(items: readonly T[], test: (item: T) => boolean): string =>
  `${items.filter(test).length} of ${items.length}`;

function ofCheck(result: CheckResult): Overview {
  const { verdict } = result;
  return { title: 'The claims', verdict, word: verdict, headline: summaryOf(result).join(' ') };
}

function ofAudit({ problem, eps, instance, paper, sharpened, measured }: AuditResult): Overview {
  const steps = ({ certificate, estimate }: AuditResult['sharpened']): string =>
    certificate ? shown(certificate.steps, 3) : `an estimated ${shown(estimate?.steps ?? NaN, 3)}`;
  const own = instance.certificate
    ? `the instance certificate needs ${shown(instance.certificate.steps, 7)} steps, `
    : '';
  const run =
    measured.steps === null ? 'No run reached it' : `The best run takes ${shown(measured.steps, 7)}`;
  return {
    title: `Audit of ${problem.file ?? 'a problem'}`,
    ...MEASURED,
    headline: `For a gap of ${shown(eps)}, ${own}bound (46) needs ${steps(paper)} steps and the sharpened theorem ${steps(sharpened)}. ${run}.`,
  };
}

function ofRun(result: AnyRunResult): Overview {
  const { gap, gapError, trace, objective } = result;
  const start: WideJson | null = trace[0]?.gap ?? null;
  const change = start === null ? 'is' : `goes from ${shown(start)} to`;
  const finding =
    gap === null
      ? `The objective is ${shown(objective)}; the gap is unknown.`
      : `The gap ${change} ${shown(gap)} ± ${shown(gapError ?? 0, 1)}.`;
  return {
    title: runTitle(result),
    ...MEASURED,
    headline: result.algorithm ? `${finding} ${result.outsideTheorem}` : finding,
  };
}

function ofSweep(result: SweepResult): Overview {
  const answered = `${share(result.rows, ({ unresolved }) => !unresolved)} runs have an answer.`;
  return { title: sweepTitle(result), ...MEASURED, headline: [answered, ...orderLines(result)].join(' ') };
}

function ofConjecture(result: ConjectureResult): Overview {
  const { claim, verdict, counterexample, decisive, cases } = result;
  const found = counterexample
    ? `It fails at ${whereText(counterexample)}.`
    : `No counterexample was found; ${decisive} of ${cases} cases were decisive.`;
  const outcome = [found, ...algorithmLines(result).map((line) => `That is ${line}.`)].join(' ');
  const title = `Conjecture ${claim.join(' and ')}`;
  if (result.command === 'shrink') return { title, verdict, word: verdict, headline: outcome };
  return {
    title: result.name ?? title,
    verdict: againstExpected(result),
    word: verdict,
    headline: `${outcome}${result.expect === 'refuted' ? ' It was expected to fail.' : ''} Seed ${result.seed}.`,
  };
}

function ofBestConstant(result: BestConstantResult): Overview {
  const title = `The best ${result.best.name} in ${result.claim.join(' and ')}`;
  const { verdict } = result;
  return {
    title,
    ...(verdict === 'held' ? MEASURED : { verdict, word: verdict }),
    headline: bestConstantHeadline(result),
  };
}

function ofReplay({ verdict, files, skipped }: ReplayResult): Overview {
  const bad = skipped ? ` Could not be replayed: ${skipped.map(({ file }) => file).join(', ')}.` : '';
  const headline = `Still failing: ${share(files, (file) => file.verdict === 'refuted')}.${bad}`;
  return { title: 'Stored counterexamples', verdict, word: verdict, headline };
}

function ofTighten({ verdict, claims, seed }: TightenResult): Overview {
  const relations = claims.flatMap((claim) => claim.relations);
  const broken = relations.filter((relation) => relation.verdict === 'refuted').length;
  const tight = share(relations, ({ bestRatio }) => bestRatio >= TIGHT);
  const headline = `A search drove ${tight} inequalities to ${TIGHT} of their allowance or more, and broke ${broken || 'none'}. Seed ${seed}.`;
  return { title: 'Tightness of the bounds', verdict, word: verdict, headline };
}

function ofMutants({ verdict, mutants, controls, seed }: MutantsResult): Overview {
  const killed = share(mutants, ({ killedBy }) => killedBy.length > 0);
  return {
    title: 'Mutation tests',
    verdict,
    word: { held: 'passed', refuted: 'failed', vacuous: verdict, undecided: verdict }[verdict],
    headline: `${killed} wrong algorithms and false bounds were caught; ${share(controls, ({ survived }) => survived)} true controls survived. Seed ${seed}.`,
  };
}

function ofConform({ implementation, verdict, findings, draws, level }: ConformResult): Overview {
  return {
    title: `Conformance of ${implementation}`,
    verdict: ({ conforms: 'held', differs: 'refuted', undecided: 'undecided' } as const)[verdict],
    word: verdict,
    headline:
      findings.length > 0
        ? `First finding: ${findings[0].message}`
        : draws === 0
          ? 'The critic hooks agree with their formulas. There is no step to test.'
          : `No departure from update (16) in ${draws} draws, at a false-alarm rate of ${shown(level)}.`,
  };
}

function ofCommand(result: StoredResult): Overview {
  switch (result.command) {
    case 'check':
      return ofCheck(result);
    case 'audit':
      return ofAudit(result);
    case 'run':
      return ofRun(result);
    case 'sweep':
      return ofSweep(result);
    case 'falsify':
    case 'shrink':
      return ofConjecture(result);
    case 'replay':
      return ofReplay(result);
    case 'tighten':
      return 'best' in result ? ofBestConstant(result) : ofTighten(result);
    case 'mutants':
      return ofMutants(result);
    case 'conform':
      return ofConform(result);
  }
}

export function overviewOf(result: StoredResult): Overview {
  const overview = ofCommand(result);
  if (!('stopped' in result && result.stopped)) return overview;
  const note = stopNote(result.stopped);
  const headline = overview.headline.includes(note) ? overview.headline : `${overview.headline} ${note}`;
  return {
    ...overview,
    headline,
    ...(overview.verdict === null && { verdict: 'undecided', word: 'undecided' }),
  };
}

/** The worst verdict; `held` if nothing was judged. */
export function verdictOfAll(overviews: readonly Overview[]): Verdict {
  return overallVerdict(overviews.map(({ verdict }) => ({ verdict: verdict ?? 'held' })));
}

/** A test case for each claim of a check, and one for any other result. */
export function suiteOf(result: StoredResult): JunitSuite {
  if (result.command === 'check') return checkSuite(result);
  const { title, verdict, headline } = overviewOf(result);
  const seconds = 'seconds' in result ? result.seconds : undefined;
  return { name: `wpg ${result.command}`, seconds, cases: [junitCase(title, verdict ?? 'held', headline)] };
}

export function overviewText({ title, word, headline }: Overview): string {
  return stripVTControlCharacters(`${title} [${word}]\n  ${headline}`);
}
