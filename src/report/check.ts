import * as wide from '../base/wide.js';
import type { Claim } from '../claims/claim.js';
import { CLAIMS, SECTIONS } from '../claims/index.js';
import { casesAsked, decisiveNeeded, isCutShort } from '../verify/check/conclude.js';
import type { CheckResult, ClaimResult } from '../verify/check/result.js';
import type { Witness } from '../verify/result.js';
import { columns } from './columns.js';
import { confirmationText } from './falsify.js';
import { junitCase, junitXml, type JunitSuite } from './junit.js';
import { ALGEBRAIC, shown, whereText, counted } from './text.js';

export const claimOf = (id: string): Claim | undefined => CLAIMS.find((claim) => claim.id === id);

function witnessText(witness: Witness): string {
  return `${shown(witness.lhs, 7)} against ${shown(witness.rhs, 7)} (${whereText(witness)})`;
}

function cutShortText(result: CheckResult): string {
  const done = result.claims[0].cases;
  const when =
    result.runs === null
      ? `${counted(done, 'run')}, before its time was up`
      : `${done} of ${counted(casesAsked(result), 'run')}`;
  const cure = result.interrupted ? '' : ' Give more --seconds, or fewer --runs.';
  return `Stopped early, after ${when}, so no claim counts as held.${cure}`;
}

/** Why a claim did not hold, a sentence to a line. */
export function reasonsFor(claim: ClaimResult, result: CheckResult): string[] {
  const { verdict, cases, decisive, refuted, undecided, refutation, shortfall, unresolved, counterexample } =
    claim;
  if (verdict === 'held') return [];
  if (verdict === 'refuted') {
    return [
      ...(refutation
        ? [
            `${refutation.relation} fails in ${refuted} of ${cases} cases.`,
            `First: ${witnessText(refutation)}, with error ${shown(refutation.error, 2)}.`,
            ...confirmationText(refutation.confirmations ?? []),
          ]
        : ['A stored counterexample still refutes it.']),
      ...(counterexample ? [`Counterexample: ${counterexample}`] : []),
    ];
  }
  if (claim.disputed) return [`Case ${claim.disputed.index}: ${claim.disputed.message}`];
  if (isCutShort(result)) return [cutShortText(result)];
  const count = `${decisive} of ${cases} cases were decisive, and it needs ${decisiveNeeded(result, cases)}.`;
  if (verdict === 'undecided') {
    const example = unresolved ? [`Case ${unresolved.index}: ${unresolved.message}`] : [];
    return [count, `In ${undecided} the numerical error was too large to tell.`, ...example];
  }
  if (!shortfall) return [count];
  if (shortfall.remark) return [count, `At best (${whereText(shortfall)}):`, ...shortfall.remark.split('\n')];
  return [count, `A case counts if ${shortfall.relation}.`, `The nearest miss: ${witnessText(shortfall)}.`];
}

/** The largest share of its allowance that a claim used; = for an identity that held, unless it is only algebraic. */
export function closenessOf({ id, verdict, closest, algebraic }: ClaimResult): string {
  if (algebraic) return 'algebraic';
  const isIdentity = claimOf(id)?.statement.every(({ op }) => op === '==');
  return !closest ? '-' : isIdentity && verdict === 'held' ? '=' : wide.format(closest.ratio, 3);
}

function rowOf(claim: ClaimResult): string[] {
  const { id, equation, verdict, cases, decisive, nontrivial } = claim;
  return [
    id,
    equation,
    verdict === 'held' ? verdict : verdict.toUpperCase(),
    `${decisive}/${cases}`,
    claimOf(id)?.scene.aboutMdp ? String(nontrivial) : '-',
    closenessOf(claim),
  ];
}

const OURS = SECTIONS.flatMap(({ claims, isOurs }) => (isOurs ? claims.map(({ id }) => id) : []));

/** Verdicts are counted apart for the paper's claims, for ours, and for the checks that are not evidence. */
function countsOf(claims: readonly ClaimResult[]): string {
  const evidence = claims.filter(({ algebraic }) => !algebraic);
  const groups = {
    "The paper's claims": evidence.filter(({ id }) => !OURS.includes(id)),
    'Our own claims': evidence.filter(({ id }) => OURS.includes(id)),
    'Algebraic consistency, not evidence': claims.filter(({ algebraic }) => algebraic),
  };
  const sentences = Object.entries(groups).flatMap(([title, members]) => {
    const counts = (['held', 'refuted', 'vacuous', 'undecided'] as const).flatMap((verdict) => {
      const count = members.filter((claim) => claim.verdict === verdict).length;
      return count === 0 ? [] : `${count} ${verdict}`;
    });
    return counts.length === 0 ? [] : `${title}: ${counts.join(', ')}.`;
  });
  return sentences.join(' ');
}

export function summaryOf(result: CheckResult): string[] {
  const { claims, cases, seed, seconds, shard, problem, unsaved } = result;
  const source = problem === undefined ? '' : ` of ${problem}`;
  return [
    `${countsOf(claims)} ${counted(cases, 'case')}${source}, seed ${seed}, ${seconds} s.`,
    ...(unsaved === undefined ? [] : [unsaved]),
    ...(isCutShort(result) ? [cutShortText(result)] : []),
    ...(shard
      ? [
          `Shard ${shard.index}/${shard.count}. Whether a claim is vacuous is decided when \`wpg report\` merges them.`,
        ]
      : []),
  ];
}

/** The claims that need an explanation of their own. A check that was cut short has one for all that it left undecided. */
export function failuresOf(result: CheckResult): ClaimResult[] {
  const isShort = isCutShort(result);
  return result.claims.filter(({ verdict }) => (isShort ? verdict === 'refuted' : verdict !== 'held'));
}

export function checkText(result: CheckResult): string {
  const head = ['claim', 'equation', 'verdict', 'decisive', 'nontrivial', 'closest'];
  const failures = failuresOf(result).map((claim) =>
    [`${claim.id}: ${claim.verdict}`, ...reasonsFor(claim, result)].join('\n  '),
  );
  return [
    columns([head, ...result.claims.map(rowOf)], [3, 4, 5]),
    [
      'closest: the largest share of its allowance that a bound used; 1 is tight, and = is an identity.',
      ...(result.claims.some(({ algebraic }) => algebraic) ? [`algebraic: not evidence. ${ALGEBRAIC}`] : []),
    ].join('\n'),
    ...failures,
    summaryOf(result).join('\n'),
  ].join('\n\n');
}

export function checkSuite(result: CheckResult): JunitSuite {
  const cases = result.claims.map((claim) => {
    const name = claim.equation ? `${claim.id} (${claim.equation})` : claim.id;
    return junitCase(name, claim.verdict, `${claim.verdict}: ${reasonsFor(claim, result).join(' ')}`);
  });
  return { name: 'wpg check', seconds: result.seconds, cases };
}

export const checkJunit = (result: CheckResult): string => junitXml([checkSuite(result)]);
