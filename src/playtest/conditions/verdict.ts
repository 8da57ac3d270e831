import type { Verdict, When } from '../../driver/conditions/checks.ts';
import { valueText, type Part } from '../../driver/conditions/expression.ts';
import type { GameError, Note } from '../../driver/result.ts';

/** `score is 3, Basket.costume is "full"` */
export const partsText = (parts: Part[]): string =>
  parts.map((part) => `${part.text} is ${valueText(part)}`).join(', ');

const after = (frame: number) => `after ${frame} frame${frame === 1 ? '' : 's'}`;

const SHOWN_ERRORS = 10;

export const errorLine = ({ file, line, message, frame, times }: GameError): string =>
  `${file ? `${file}${line ? `:${line}` : ''}: ` : ''}${message} (${after(frame)}${times > 1 ? `, ${times} times` : ''})`;

export function errorsText(errors: GameError[]): string {
  const more = errors.length > SHOWN_ERRORS ? [`… ${errors.length - SHOWN_ERRORS} more`] : [];
  const count = errors.length === 1 ? 'an error' : `${errors.length} errors`;
  return [`The game had ${count}:`, ...errors.slice(0, SHOWN_ERRORS).map(errorLine), ...more].join('\n  ');
}

function finding(when: When, { outcome, frame, sawNothing }: Verdict): string {
  const passed = outcome === 'passed';
  if (sawNothing)
    return `checked nothing: in every frame up to ${frame}, the clone or object that it looks at was not there. Play until there is one, or check how many there are`;
  if (outcome === 'unreached') return `was never checked: the run ended ${after(frame)}`;
  if (when === 'always' && passed) return `was true after every frame checked, the last being ${frame}`;
  if (when === 'never' && passed) return `was false after every frame checked, the last being ${frame}`;
  if (when === 'eventually' && !passed) return `had not come true ${after(frame)}`;
  return `was ${when === 'never' ? !passed : passed} ${after(frame)}`;
}

/** What became of a check, and on a second line the values that it saw. */
export function verdictText(condition: string, when: When, verdict: Verdict): string {
  const values = verdict.outcome === 'unreached' && !verdict.sawNothing ? '' : partsText(verdict.parts);
  const label = typeof when === 'number' || when === 'end' ? '' : `${when} `;
  return `${label}\`${condition.trim()}\` ${finding(when, verdict)}.${values && `\n  ${values}`}`;
}

/** Reasons to doubt that a check showed what it was meant to. */
export function verdictNotes(condition: string, { sawNoClone, restsOnSaved }: Partial<Verdict>): Note[] {
  const text = `\`${condition.trim()}\``;
  const notes: Note[] = [];
  if (sawNoClone) notes.push({ kind: 'no-clone', message: `${text} passed with no clone to look at.` });
  if (restsOnSaved) {
    const message =
      `In ${text}, before() is the project as saved. Read after the flag's first frame, it turns the condition the other way. ` +
      'To leave out what the flag resets, play one frame first, and then check in a later step or a continued run.';
    notes.push({ kind: 'as-saved', message });
  }
  return notes;
}
