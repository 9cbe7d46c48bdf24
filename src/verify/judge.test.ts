import { describe, expect, it } from 'vitest';
import * as wide from '../base/wide.js';
import { estimate } from '../claims/estimate.js';
import { judge, ratioOf } from './judge.js';

const sides = (lhs, rhs, floor = 0) => [estimate(lhs, floor), estimate(rhs)] as const;
const verdict = (op, coarse, fine = coarse) => judge(op, coarse, fine).verdict;

describe('judge', () => {
  it('decides a margin that exceeds the error', () => {
    expect(verdict('<=', sides(1, 2))).toBe('held');
    expect(verdict('>=', sides(1, 2))).toBe('refuted');
    expect(verdict('==', sides(1, 2))).toBe('refuted');
  });

  it('takes no violation within the gap between resolutions, or within the floor, for a refutation', () => {
    expect(verdict('<=', sides(1.003, 1), sides(1.001, 1))).toBe('undecided');
    expect(verdict('<=', sides(1.001, 1, 0.002))).toBe('undecided');
  });

  it('uses the error of the whole margin, in which those of the sides cancel', () => {
    expect(verdict('<=', sides(5.001, 5), sides(1.001, 1))).toBe('refuted');
  });

  it('lets an equality hold only where the error is below 1e-7 of its sides', () => {
    expect(verdict('==', sides(1 + 1e-9, 1, 9e-8))).toBe('held');
    expect(verdict('==', sides(1 + 1e-9, 1, 2e-7))).toBe('undecided');
    expect(verdict('<=', sides(1e-14, 0, 1e-13))).toBe('undecided');
  });

  it('takes sides that vanish together for equal, but for no evidence of which is the larger', () => {
    const vanishing = [estimate(1e-14, 1e-13, 1), estimate(0)] as const;
    expect([verdict('==', vanishing), verdict('<=', vanishing)]).toEqual(['held', 'silent']);
  });

  it('asks of a strict condition that it hold by more than the error', () => {
    expect(verdict('!=', sides(1 + 1e-12, 1, 1e-11))).toBe('undecided');
    expect(verdict('!=', sides(1 + 1e-10, 1, 1e-11))).toBe('held');
    expect(verdict('<', sides(1, 1))).toBe('undecided');
  });

  it('compares numbers beyond the range of a double', () => {
    expect(verdict('<=', sides(wide.parse('2e-1365'), wide.parse('1e-1365')))).toBe('refuted');
  });

  it('decides nothing about a side that is not a number', () => {
    for (const bad of [NaN, Infinity]) expect(verdict('<=', sides(bad, 1))).toBe('undecided');
  });
});

describe('ratioOf', () => {
  const ratio = (op, both, allowance?) => ratioOf(op, both, judge(op, both, both), allowance);

  it('is the smaller side over the larger, whatever their signs', () => {
    expect(ratio('<=', sides(1, 4))).toBe(0.25);
    expect(ratio('>=', sides(-1, -4))).toBe(0.25);
    expect(ratio('<=', sides(1e-100, 1))).toBe(1e-100);
  });

  it("is the share in use of a claim's own allowance", () => {
    expect(ratio('<=', sides(-11, -10), 4)).toBe(0.75);
  });

  it('is left out where the allowance is lost in the error', () => {
    expect(ratio('<=', sides(1, 1, 1e-9), 1e-8)).toBeUndefined();
  });
});
