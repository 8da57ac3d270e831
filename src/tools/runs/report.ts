import { valueText } from '../../driver/conditions/expression.ts';
import type { RunResult } from '../../runner/index.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { lines, quote, roomFor, some } from '../core/text.ts';
import { stateText } from './state-text.ts';

/** How many of each kind it shows. */
const BRIEF = { targets: 40, said: 12, sounds: 10 };

/** Saying one thing in a loop shows once, with a count. */
function saidLine(said: string[]): string {
  const runs: { text: string; times: number }[] = [];
  for (const text of said) {
    if (runs.at(-1)?.text === text) runs.at(-1)!.times++;
    else runs.push({ text, times: 1 });
  }
  const most = roomFor(runs, BRIEF.said);
  const latest = runs.slice(-most).map(({ text, times }) => quote(text) + (times > 1 ? ` ×${times}` : ''));
  return `Said: ${runs.length > most ? `… ${runs.length - most} earlier, ` : ''}${latest.join(', ')}`;
}

function runningLine({ running }: RunResult): string {
  const counts = new Map<string, number>();
  for (const { target, count } of running) counts.set(target, (counts.get(target) ?? 0) + count);
  return counts.size
    ? `Running scripts: ${some([...counts], BRIEF.targets, ([target, count]) => `${count} in ${quote(target)}`)}`
    : 'No script is running.';
}

/** A result for people and models: every sprite in brief, or only what was asked for. */
export async function resultText(snapshot: Snapshot, result: RunResult, only?: string[]): Promise<string> {
  const { said, bubbles, sounds, question, notes, stops, watched = [] } = result;
  return lines(
    stops && (await import('./stops.ts')).stopsText(snapshot, result),
    notes.map(({ message }) => `Note: ${message}`),
    question &&
      `${question.target} waits for an answer${question.text && ` to ${quote(question.text)}`}. Give one as input {frame, answer}.`,
    said.length > 0 && saidLine(said),
    bubbles.length > 0 && `Bubbles now: ${some(bubbles, BRIEF.said, ({ target, text }) => `${target} ${quote(text)}`)}`,
    sounds.length > 0 &&
      `Sounds: ${some(sounds, BRIEF.sounds, ({ target, sound, times }) => `${target} ${quote(sound)} ×${times}`)}`,
    runningLine(result),
    watched.map((part) => `${part.text} = ${valueText(part)}`),
    stateText(snapshot, result, only),
  );
}
