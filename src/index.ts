// The public API. docs/library.md describes it in the same order.

// Problems
export { loadProblem, parseProblem, problemFromData } from './problem/read.js';
export { problemToData, type ProblemData } from './problem/write.js';
export type { Problem } from './problem/problem.js';

// One function for each command, with its options and its result
export { check, type CheckOptions } from './api/check.js';
export type { CheckResult } from './verify/check/result.js';

export { explain } from './api/explain.js';
export type { ExplainResult } from './claims/describe.js';

export { runWpg } from './api/run.js';
export { runReference } from './api/reference.js';
export type { RunOptions } from './api/schedule.js';
export type { AlgorithmData } from './problem/algorithm.js';
export type { RunResult } from './engine/result.js';

export { runParticles, type ParticleOptions } from './api/particles.js';
export type { ParticleResult } from './engine/result.js';

export { runDensities, type DensityOptions } from './api/densities.js';
export type { MarginalDensities } from './engine/densities.js';

export { sweep, type SweepOptions } from './api/sweep.js';
export type { SweepResult } from './engine/sweep/result.js';

export { audit, type AuditOptions } from './api/audit.js';
export type { AuditResult } from './theory/audit/result.js';

export { tighten, type TightenOptions } from './api/tighten.js';
export type { BestConstantOptions } from './api/best-constant.js';
export type { BestConstantResult, TightenResult } from './verify/tighten/result.js';

export { falsify, falsifyAll, type FalsifyAllOptions, type FalsifyOptions } from './api/falsify.js';
export { shrink, type ShrinkOptions } from './api/shrink.js';
export type { ConjectureData } from './verify/files/conjecture.js';
export type { FalsifyResult, LemmasResult, ShrinkResult } from './verify/refute/result.js';

export { replay } from './api/replay.js';
export type { ReplayResult } from './verify/refute/result.js';

export { mutants, type MutantsOptions } from './api/mutants.js';
export type { MutantsResult } from './verify/mutants/result.js';

export { conform, type ConformOptions } from './api/conform.js';
export type { ConformResult } from './conform/result.js';
export type { Critic, Implementation } from './conform/protocol.js';

export { report, type ReportOptions, type ReportResult } from './api/report.js';

// Claims as fast-check properties
export { defineClaim, type Claim } from './claims/claim.js';
export { findClaims } from './claims/index.js';
export { flowScene, runScene, stepScene, theoremScene } from './claims/scenes/index.js';
export { cases, problems } from './generate/arbitrary.js';
export type { Case, Limits } from './generate/case.js';
export {
  checkAndConfirm as checkCase,
  type ConfirmedOutcome as Outcome,
} from './verify/second-opinion/opinion.js';
export type { Confirmation } from './verify/result.js';
export type { Verdict } from './verify/verdict.js';

// Errors
export { InputError, UnresolvedError } from './base/errors.js';

// Stopping early
export type { Stop, StopOptions } from './base/stoppable.js';
