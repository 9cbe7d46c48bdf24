/** Past these, input is refused. Those on one formula's text are in `formula/parse.ts`. */
export const LIMITS = {
  fileMegabytes: 5,
  /** Lists and tables inside one another. */
  nesting: 32,
  /** Values in a file, with each YAML alias counted as a copy. */
  values: 1_000_000,
  states: 100_000,
  /** `dynamics` links every pair of states. */
  binnedStates: 5000,
  actions: 10_000,
  /** Operations, names and numbers in one formula, with each `let` written out. */
  expandedSize: 1_000_000,
  /** Operations, names and numbers in all states together, with each `let` counted once a state. */
  tableSize: 5_000_000,
} as const;
