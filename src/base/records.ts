export function mapValues<A, B>(
  record: Readonly<Record<string, A>>,
  change: (item: A, key: string) => B,
): Record<string, B> {
  return Object.fromEntries(Object.entries(record).map(([key, item]) => [key, change(item, key)]));
}
