import { distance } from 'fastest-levenshtein';

const MOST_LISTED = 12;

/** The known name that `name` most likely misspells or abbreviates, if any is close. */
export function nearest(name: string, names: Iterable<string>): string | undefined {
  const known = [...names];
  let best: string | undefined;
  let least = Math.min(Math.ceil(name.length / 3), 4, name.length - 1) + 1;
  // In a short name, another letter makes another name: TV is not V.
  const isShort = name.length <= 3;
  const letters = (word: string): string => [...word.toLowerCase()].sort().join('');
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) >= least) continue;
    if (isShort && letters(name) !== letters(candidate)) continue;
    const edits = distance(name.toLowerCase(), candidate.toLowerCase());
    // Two swapped letters are one slip, though two edits.
    const slips = edits === 2 && letters(name) === letters(candidate) ? 1 : edits;
    if (slips < least) [best, least] = [candidate, slips];
  }
  return best ?? known.find((candidate) => candidate.startsWith(`${name}_`));
}

/** The cure for an unknown name, as a sentence: the nearest known one, or else the choices. */
export function suggestion(name: string, known: readonly string[]): string {
  const match = nearest(name, known);
  if (match !== undefined) return `Did you mean ${quoted(match)}?`;
  return `Use one of: ${known.slice(0, MOST_LISTED).join(', ')}${known.length > MOST_LISTED ? ', ...' : '.'}`;
}

/** A user's text as a message shows it: on one line, and cut short. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 70 ? `${text.slice(0, 67)}...` : text);
}
