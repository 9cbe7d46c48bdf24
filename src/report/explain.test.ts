import { describe, expect, it } from 'vitest';
import { explain } from '../api/explain.js';
import { CLAIMS, HEADLINES } from '../claims/index.js';
import { claimsMarkdown, claimsText, namesText } from './explain.js';

const ids = (claim) => explain({ claim }).claims!.map(({ id }) => id);

describe('explain', () => {
  it('finds claims by id and by equation number', () => {
    expect(ids('kl-step')).toEqual(['kl-step']);
    expect(ids('(40)')).toEqual(['kl-step']);
    expect(ids('[40]')).toEqual(['ref40-bound', 'ref40-kappa']);
    expect(ids('43')).toEqual(expect.arrayContaining(['chain-kl', 'chain-gap']));
    expect(ids('4')).not.toContain('residual-lower');
  });

  it('suggests the nearest id', () => {
    expect(() => ids('main-bund')).toThrow('Did you mean "main-bound"?');
  });

  it('shows the statement, the names in it, and our reading of damaged text', () => {
    expect(claimsText(explain({ claim: '40' }))).toMatch(
      /KL_next <= exp\(-alpha\*tau\*eta\)\*KL \+ delta[^]*Tightness[^]*\n {2}delta /,
    );
    expect(claimsText(explain({ claim: 'stable-drift-moment' }))).toMatch(/Our reading.*no comma/);
  });

  it('lists the names for conjectures', () => {
    expect(namesText(explain({ names: true }))).toMatch(
      /Along a run\n[^]*E_limit[^]*Along the flow\n[^]*dV_dt/,
    );
  });

  it('has one id, an equation, a title and hypotheses for every claim', () => {
    expect(new Set(CLAIMS.map(({ id }) => id)).size).toBe(CLAIMS.length);
    expect(
      CLAIMS.filter(({ equation, title, hypotheses }) => !(equation && title && hypotheses)).map(
        ({ id }) => id,
      ),
    ).toEqual([]);
    expect(Object.values(HEADLINES).flat().flatMap(ids)).toHaveLength(14);
  });

  it('is what docs/claims.md says; `npm run docs` brings that up to date', async () => {
    await expect(claimsMarkdown(explain())).toMatchFileSnapshot('../../docs/claims.md');
  });
});
