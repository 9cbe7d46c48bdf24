import xmlbuilder from 'xmlbuilder';
import type { FileKind } from '../base/write.js';
import type { Verdict } from '../verify/verdict.js';
import { visible } from './text.js';

export interface JunitSuite {
  readonly name: string;
  /** The time of the whole, where it is known. The cases share their work, so each is given an equal part. */
  readonly seconds?: number;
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

function totalsOf(suites: readonly JunitSuite[]): Record<string, number | string> {
  const cases = suites.flatMap((suite) => suite.cases);
  return {
    tests: cases.length,
    failures: cases.filter(({ failure }) => failure !== undefined).length,
    errors: cases.filter(({ error }) => error !== undefined).length,
    skipped: 0,
    time: suites.reduce((total, { seconds = 0 }) => total + seconds, 0).toFixed(3),
  };
}

/** GitLab shows a failure's body and not its message, and drops a case whose name it has seen. */
export function junitXml(suites: readonly JunitSuite[]): string {
  const root = xmlbuilder.create('testsuites', { encoding: 'UTF-8' }).attribute(totalsOf(suites));
  const names = new Set<string>();
  for (const suite of suites) {
    const classname = visible(suite.name);
    const element = root.element('testsuite', { name: classname, ...totalsOf([suite]) });
    const time = ((suite.seconds ?? 0) / suite.cases.length).toFixed(3);
    for (const { name: given, failure, error } of suite.cases) {
      let name = visible(given);
      for (let copy = 2; names.has(name); copy++) name = `${visible(given)} #${copy}`;
      names.add(name);
      const testCase = element.element('testcase', { classname, name, time });
      for (const [tag, text] of Object.entries({ failure, error }))
        if (text !== undefined) testCase.element(tag, { message: visible(text) }).text(visible(text));
    }
  }
  return `${root.end({ pretty: true })}\n`;
}

const OUR_SUITE =
  /^<testsuite name="wpg (check|audit|run|sweep|tighten|mutants|falsify|shrink|replay|conform( [^"]*)?)" tests="\d+" failures="\d+" errors="\d+" skipped="0"( time="[\d.]+")?\/?>$/;

export const JUNIT_FILE: FileKind = {
  name: 'a JUnit report',
  isOurs: (text) =>
    text.startsWith('<?xml version="1.0" encoding="UTF-8"?>\n<testsuites tests=') &&
    (text.match(/<testsuite\s(?:[^">]|"[^"]*")*>/g)?.every((tag) => OUR_SUITE.test(tag)) ?? false),
};
