import type { Diagnostic } from '../../base/diagnostic.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';

const SHOWN_NOTES = 6;

/** Tells how source was brought in line with what an editor did. */
export function notesText(notes: readonly Diagnostic[]): string[] {
  const shown = notes
    .slice(0, SHOWN_NOTES)
    .map(({ file, line, message }) => `${file}${line ? `:${line}` : ''}: ${message}`);
  return notes.length > SHOWN_NOTES
    ? [...shown, `… and ${notes.length - SHOWN_NOTES} more, which "read" tells for each page.`]
    : shown;
}

/** Those about a file, or about the folder that it is in. */
export const notesAbout = ({ notes }: Snapshot, path: string): Diagnostic[] =>
  notes.filter(({ file }) => `${path}/`.startsWith(`${file}/`) || file?.startsWith(`${path}/`));
