/** The first `toLocaleString` in a process takes 10 ms. */
const countText = (count: number) => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const plural = (count: number, noun: string): string => `${countText(count)} ${noun}${count === 1 ? '' : 's'}`;

/** A user's text on one line, cut to a readable length. */
export function quote(text: string, width = 80): string {
  return JSON.stringify(text.length > width ? `${text.slice(0, width)}…` : text);
}

/** Numbers bare and other text quoted. */
export const showValue = (value: unknown): string =>
  /^-?\d+(\.\d+)?(e[+-]?\d+)?$|^(true|false|null|undefined)$/.test(String(value))
    ? String(value)
    : quote(String(value));

/** Saying that one is left out takes as much room as showing it. */
export const roomFor = ({ length }: readonly unknown[], most: number): number => (length === most + 1 ? length : most);

/** The first few items, and how many more there are. */
export function some<Item>(items: readonly Item[], most: number, show: (item: Item) => string = String): string {
  const shown = items.slice(0, roomFor(items, most)).map((item) => show(item));
  const left = items.length - shown.length;
  return [...shown, ...(left ? [`… ${countText(left)} more`] : [])].join(', ');
}

export const rounded = (value: number): number => Math.round(value * 100) / 100;

/** The lines of a table, with each column as wide as its widest cell. */
export function aligned(rows: string[][]): string[] {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  return rows.map((row) =>
    row
      .map((text, column) => text.padEnd(widths[column]!))
      .join('  ')
      .trimEnd(),
  );
}

/** The lines that are there. */
export const lines = (...parts: (string | false | undefined | string[])[]): string =>
  parts.flat().filter(Boolean).join('\n');
