/** The connected components of a hypergraph: the sets of numbers that some links join, in the order of their first links. */
export function connectedComponents(links: readonly (readonly number[])[]): number[][] {
  const sets = new Map<number, Set<number>>();
  for (const link of links) {
    const joined = sets.get(link[0]) ?? new Set<number>();
    for (const c of link) {
      if (joined.has(c)) continue;
      for (const member of sets.get(c) ?? [c]) sets.set(member, joined.add(member));
    }
  }
  return Array.from(new Set(sets.values()), (set) => [...set].sort((a, b) => a - b));
}
