/** Past these, input is refused. Those on one formula's text are in `formula/parse.ts`. */
export const LIMITS = {
  /** Of a file, in bytes, and of its content with each YAML alias written out. */
  characters: 5_000_000,
  /** Lists and tables inside one another. */
  nesting: 32,

  states: 100_000,
  /** `dynamics` links every pair of states. */
  binnedStates: 5000,
  actions: 1000,
  /** Operations, names and numbers in one formula, with each `let` written out. */
  expandedSize: 1_000_000,
  /** Operations, names and numbers in all states together, `init` included, each `let` once a state. */
  tableSize: 5_000_000,
} as const;
