/** English, then Simplified Chinese. */
export type Pairs = Record<string, [unknown, unknown]>;

/** A pair of tables, written with the two languages side by side. */
export function table<Key extends string>(
  rows: Record<Key, [string, string]>,
): [Record<Key, string>, Record<Key, string>] {
  const entries = Object.entries<[string, string]>(rows);
  const side = (index: 0 | 1) =>
    Object.fromEntries(entries.map(([key, pair]) => [key, pair[index]])) as Record<Key, string>;
  return [side(0), side(1)];
}

export const count = (n: number, one: string, many = `${one}s`) =>
  `${n.toLocaleString('en')} ${n === 1 ? one : many}`;
