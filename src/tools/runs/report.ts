import { uniquelyNamed } from '../../driver/state.ts';
import { codeOf } from '../../driver/stored/show.ts';
import type { RunResult, TargetState } from '../../runner/index.ts';
import { lines, plural, quote, roomFor, rounded, showValue, some } from '../core/text.ts';

/** How much of each kind the short form shows. */
const BRIEF = { targets: 40, variables: 30, lists: 10, items: 8, said: 12, sounds: 10, width: 300 };
const WHOLE = { ...BRIEF, targets: Infinity, variables: Infinity, lists: Infinity, items: 200, width: 6000 };

/** As a page would write it. An array that is too wide keeps its first items whole. */
export function valueText(value: unknown, width: number): string {
  const text = codeOf(value);
  if (text.length <= width) return text;
  if (!Array.isArray(value) || codeOf(value[0]).length > width) return `${text.slice(0, width)}…`;
  const [, cut] = /^… (\d+) more$/.exec(String(value.at(-1))) ?? [];
  let room = width;
  const shown = value.map(codeOf).filter((item) => (room -= item.length + 2) >= -2);
  return `[${shown.join(', ')}, … ${value.length - shown.length + (cut ? +cut - 1 : 0)} more]`;
}

function targetLines(target: TargetState, isStage: boolean, clones: number, most: typeof BRIEF): string[] {
  const { name, clone, x, y, direction, size, visible, costume = '', variables, lists, values = {} } = target;
  const facts = isStage
    ? [`backdrop ${quote(costume)}`]
    : [
        `x ${rounded(x)}, y ${rounded(y)}`,
        direction !== 90 && `direction ${rounded(direction)}`,
        size !== 100 && `size ${rounded(size)}`,
        `costume ${quote(costume)}`,
        !visible && 'hidden',
        !clone && clones > 0 && plural(clones, 'clone'),
      ];
  const listEntries = [
    ...Object.entries(lists).map(
      ([list, items]) =>
        () =>
          `${list} = [${some(items, most.items, showValue)}]`,
    ),
    ...Object.entries(values).map(
      ([held, value]) =>
        () =>
          `${held} = ${valueText(value, most.width)}`,
    ),
  ];
  const mostLists = roomFor(listEntries, most.lists);
  const data = [
    some(Object.entries(variables), most.variables, ([variable, value]) => `${variable} = ${showValue(value)}`),
    ...listEntries.slice(0, mostLists).map((line) => line()),
    listEntries.length > mostLists
      ? `… ${plural(listEntries.length - mostLists, target.values ? 'more name' : 'more list')}`
      : '',
  ];
  return [
    `${name}${clone ? ' (clone)' : ''}: ${facts.filter(Boolean).join(', ')}`,
    ...data.filter(Boolean).map((line) => `  ${line}`),
  ];
}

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

/** A result for people and models: every sprite in brief, or one in full. */
export function resultText(result: RunResult, only?: string): string {
  const { said, bubbles, sounds, question, notes } = result;
  const targets = uniquelyNamed(result.targets);
  const clones = new Map(Object.entries(result.clones));
  const most = only === undefined ? BRIEF : WHOLE;
  const chosen = targets.filter(({ name }) => only === undefined || name === only);
  const mostTargets = roomFor(chosen, most.targets);
  const state = lines(
    chosen
      .slice(0, mostTargets)
      .flatMap((target) => targetLines(target, target === targets[0], clones.get(target.name) ?? 0, most)),
    chosen.length > mostTargets && `… ${chosen.length - mostTargets} more sprites and clones`,
  );
  return lines(
    notes.map(({ message }) => `Note: ${message}`),
    question &&
      `${question.target} waits for an answer${question.text && ` to ${quote(question.text)}`}. Give one as input {frame, answer}.`,
    said.length > 0 && saidLine(said),
    bubbles.length > 0 && `Bubbles now: ${some(bubbles, BRIEF.said, ({ target, text }) => `${target} ${quote(text)}`)}`,
    sounds.length > 0 &&
      `Sounds: ${some(sounds, BRIEF.sounds, ({ target, sound, times }) => `${target} ${quote(sound)} ×${times}`)}`,
    runningLine(result),
    state,
    only === undefined &&
      state.includes('…') &&
      '[… marks what is left out. "observe" with target or list gives more.]',
  );
}
