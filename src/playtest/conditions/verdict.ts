import type { Verdict, When } from '../../driver/conditions/checks.ts';
import type { Part } from '../../driver/conditions/expression.ts';

/** `score is 3, Basket.costume is "full"` */
export const partsText = (parts: Part[]): string =>
  parts.map(({ text, value }) => `${text} is ${value === null ? 'nothing' : JSON.stringify(value)}`).join(', ');

const after = (frame: number) => `after ${frame} frame${frame === 1 ? '' : 's'}`;

function finding(when: When, { outcome, frame }: Verdict): string {
  const passed = outcome === 'passed';
  if (outcome === 'unreached') return `was never checked: the run ended ${after(frame)}`;
  if (when === 'always' && passed) return `was true after every frame checked, the last being ${frame}`;
  if (when === 'never' && passed) return `was false after every frame checked, the last being ${frame}`;
  if (when === 'eventually' && !passed) return `had not come true ${after(frame)}`;
  return `was ${when === 'never' ? !passed : passed} ${after(frame)}`;
}

/** What became of a check, and on a second line the values that it saw. */
export function verdictText(condition: string, when: When, verdict: Verdict): string {
  const values = verdict.outcome === 'unreached' ? '' : partsText(verdict.parts);
  const label = typeof when === 'number' || when === 'end' ? '' : `${when} `;
  return `${label}\`${condition.trim()}\` ${finding(when, verdict)}.${values && `\n  ${values}`}`;
}
