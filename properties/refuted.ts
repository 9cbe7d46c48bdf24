import fc from 'fast-check';
import { expect } from 'vitest';

/** Expects a case that breaks the property's inequality; a crash does not count. Returns that case, shrunk. */
export function expectRefuted<Case>(property: fc.IProperty<Case>, runs: fc.Parameters<Case>) {
  const { errorInstance, counterexample } = fc.check(property, runs);
  expect(String(errorInstance)).toMatch(/^AssertionError: expected \S+ to be (less|greater) than/);
  return counterexample;
}
