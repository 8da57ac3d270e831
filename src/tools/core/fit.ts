/** A model pays about as much for a Chinese letter as for three English ones, and so does UTF-8. */
export const sizeOf = (text: string): number => Buffer.byteLength(text);

/** The text at the first level of detail that fits, or else at the last. */
export function fitted<Level>(levels: readonly Level[], room: number, textAt: (level: Level) => string): string {
  let text = '';
  for (const level of levels) if (sizeOf((text = textAt(level))) <= room) break;
  return text;
}

export const clipped = (text: string, width: number): string =>
  text.length > width ? `${text.slice(0, width).replace(/[\ud800-\udbff]$/, '')}…` : text;
