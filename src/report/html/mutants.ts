import { replayCommand } from '../commands.js';
import type { Overview } from '../overview.js';
import type { MutantsResult } from '../../verify/mutants/result.js';
import { SOURCE_NAMES, sourcesText } from '../mutants.js';
import { whereText } from '../text.js';
import { loadPlot } from './libraries.js';
import { abreast, badge, command, figure, markup, paragraphs, sidesOf, type Content } from './markup.js';
import { COLOURS, plot } from './plot.js';
import { displayed } from './typeset.js';

type Mutant = MutantsResult['mutants'][number];
type Control = MutantsResult['controls'][number];

const ROW_HEIGHT = 12;

/** Which claims each wrong algorithm makes fail, the most telling claims first. */
function matrixOf(algorithms: readonly Mutant[]): Content {
  const cells = algorithms.flatMap(({ killedBy, neededExtremal = [] }, i) =>
    killedBy.map((claim) => ({ claim, number: i + 1, opacity: neededExtremal.includes(claim) ? 0.35 : 1 })),
  );
  if (cells.length === 0) return undefined;
  const kills = (id: string): number => cells.filter(({ claim }) => claim === id).length;
  const claims = [...new Set(cells.map(({ claim }) => claim))].sort((a, b) => kills(b) - kills(a));
  const picture = plot('The claims that each wrong algorithm makes fail', {
    height: 44 + ROW_HEIGHT * claims.length,
    marginTop: 40,
    marginBottom: 4,
    marginLeft: 124,
    marginRight: 4,
    style: { fontSize: '9.5px' },
    x: {
      axis: 'top',
      label: 'wrong algorithm',
      domain: algorithms.map((_, i) => i + 1),
      tickSize: 0,
      tickRotate: -90,
      grid: true,
    },
    y: { label: null, domain: claims, tickSize: 0, grid: true },
    opacity: { type: 'identity' },
    marks: [
      loadPlot().cell(cells, { x: 'number', y: 'claim', fill: COLOURS.measured, fillOpacity: 'opacity' }),
    ],
  });
  const key = algorithms.map(({ id, title }) => markup`<li><b>${id}</b>: ${title}</li>`);
  return abreast(
    figure(
      picture,
      'The mutant matrix. A filled cell is a claim that fails under that wrong algorithm. A pale one needed an extremal family.',
    ),
    markup`<ol class="key">${key}</ol>`,
  );
}

function fateOf(subject: Mutant | Control): Pick<Overview, 'verdict' | 'word'> {
  const isMutant = 'killedBy' in subject;
  const isCaught = isMutant ? subject.killedBy.length > 0 : !subject.survived;
  if (!isCaught && subject.decisive === 0) return { verdict: 'vacuous', word: 'untested' };
  return { verdict: isCaught === isMutant ? 'held' : 'refuted', word: isCaught ? 'caught' : 'survived' };
}

function subjectHtml(subject: Mutant | Control): Content {
  const { id, title, statement = [], cases, decisive, foundBy, counterexample: found } = subject;
  const fate = fateOf(subject);
  const evidence = found
    ? markup`<dt>fails</dt><dd>${found.claim}</dd>${foundBy && markup`<dt>found by</dt><dd>${SOURCE_NAMES[foundBy]}</dd>`}${sidesOf(found)}`
    : markup`<dt>decisive</dt><dd>${decisive} of ${cases}</dd>`;
  const place = found && whereText(found);
  return markup`<article class="entry ${fate.verdict}">
    <div class="heading"><h4>${title} <span class="note">${id}</span></h4>${badge(fate)}</div>
    <div>
      ${displayed(statement)}
      ${place && markup`<p class="note">At ${place}.</p>`}
      ${command(found?.file && replayCommand(found.file))}
    </div>
    <dl>${evidence}</dl>
  </article>`;
}

function groupOf(title: string, subjects: readonly (Mutant | Control)[]): Content {
  return subjects.length > 0 && markup`<h3>${title}</h3>${subjects.map(subjectHtml)}`;
}

export function mutantsHtml({ mutants, controls, headlines, unrefuted }: MutantsResult): Content {
  const [algorithms, bounds] = ['algorithm', 'bound'].map((kind) =>
    mutants.filter((own) => own.kind === kind),
  );
  const families = headlines.map(({ family, refutedBy }) => `${family}, ${refutedBy.length || 'none'}`);
  return [
    groupOf(
      'What went wrong',
      [...mutants, ...controls].filter((own) => fateOf(own).verdict !== 'held'),
    ),
    paragraphs([
      'A wrong algorithm should make some claim fail, and a false bound should be refuted. A control is true, and should survive the same trial.',
      ...sourcesText(mutants),
      headlines.length > 0 &&
        `Wrong algorithms that refute each family of claims: ${families.join('; ')}. Claims that no mutant makes fail: ${unrefuted.join(', ') || 'none'}.`,
    ]),
    matrixOf(algorithms),
    groupOf('Wrong algorithms', algorithms),
    groupOf('False bounds', bounds),
    groupOf('Controls', controls),
  ];
}
