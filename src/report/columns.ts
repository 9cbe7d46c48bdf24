import Table from 'cli-table3';

/** Columns two spaces apart, with no rules. */
export function columns(rows: readonly (readonly string[])[], rightAligned: readonly number[] = []): string {
  const edges = ['top', 'bottom', 'left', 'right', 'mid'];
  const lines = edges.flatMap((edge) => [edge, `${edge}-mid`, `${edge}-left`, `${edge}-right`]);
  const table = new Table({
    chars: { ...Object.fromEntries(lines.map((line) => [line, ''])), middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
    colAligns: rows[0].map((_, column) => (rightAligned.includes(column) ? 'right' : 'left')),
  });
  table.push(...rows.map((row) => [...row]));
  return table.toString().replace(/ +$/gm, '');
}
