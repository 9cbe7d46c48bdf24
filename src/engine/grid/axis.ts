/** Equally spaced nodes along one coordinate. */
export interface Nodes {
  readonly first: number;
  readonly spacing: number;
  readonly count: number;
}

/** Nodes within an array, where `stride` is the distance between neighbours. */
export interface Axis extends Nodes {
  readonly stride: number;
}

/**
 * Lays out the nodes of all coordinates in one array, with the last varying fastest. Counts and strides are made
 * integers here, with `| 0`, since every inner loop indexes with them.
 */
export function axesOf(lines: readonly Nodes[]): Axis[] {
  return Array.from(lines, ({ first, spacing, count }, axis) => ({
    first,
    spacing,
    count: count | 0,
    stride: sizeOf(lines.slice(axis + 1)) | 0,
  }));
}

export function sizeOf(lines: readonly Nodes[]): number {
  return lines.reduce((total, { count }) => total * count, 1);
}

/** The same nodes, with a margin of some more at each end. */
export function padded({ first, spacing, count }: Nodes, margin: number): Nodes {
  return { first: first - margin * spacing, spacing, count: count + 2 * margin };
}
