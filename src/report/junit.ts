import junit, { type Builder } from 'junit-report-builder';
import type { FileKind } from '../base/write.js';
import type { Verdict } from '../verify/verdict.js';
import { visible } from './text.js';

export interface JunitSuite {
  readonly name: string;
  readonly cases: readonly JunitCase[];
}

/** A case with neither `failure` nor `error` has passed. */
export interface JunitCase {
  readonly name: string;
  /** Why the answer is no. */
  readonly failure?: string;
  /** Why there is no answer. */
  readonly error?: string;
}

/** A refutation is a failure, and a verdict that gives no answer is an error. */
export function junitCase(name: string, verdict: Verdict, reason: string): JunitCase {
  return verdict === 'held' ? { name } : { name, [verdict === 'refuted' ? 'failure' : 'error']: reason };
}

/** Texts go in attributes, not bodies: the builder's CDATA sections escape only the first `]]>`. */
export function junitXml(suites: readonly JunitSuite[]): string {
  // The package's typings describe an ES module, but Node loads its CommonJS build.
  const builder = (junit as unknown as Builder).newBuilder();
  for (const { name: suiteName, cases } of suites) {
    const suite = builder.testSuite().name(visible(suiteName));
    for (const { name, failure, error } of cases) {
      const testCase = suite.testCase().className(visible(suiteName)).name(visible(name));
      if (failure !== undefined) testCase.failure(visible(failure));
      if (error !== undefined) testCase.error(visible(error));
    }
  }
  return `${builder.build()}\n`;
}

const OUR_SUITE =
  /^<testsuite name="wpg (check|audit|run|sweep|tighten|mutants|falsify|shrink|replay|conform( [^"]*)?)" tests="\d+" failures="\d+" errors="\d+" skipped="0"\/?>$/;

export const JUNIT_FILE: FileKind = {
  name: 'a JUnit report',
  isOurs: (text) =>
    text.startsWith('<?xml version="1.0" encoding="UTF-8"?>\n<testsuites tests=') &&
    (text.match(/<testsuite\s(?:[^">]|"[^"]*")*>/g)?.every((tag) => OUR_SUITE.test(tag)) ?? false),
};
