// Changes GDScript in the project's copy, so that a run repeats and can be followed. Every line keeps its number.
import { DRIVER_FOLDER } from '../session.ts';

const WORLD = `preload("res://${DRIVER_FOLDER}/world.gd")`;

const SWAPS: [pattern: RegExp, replacement: string][] = [
  [/(?<![\w.]|func\s+)randomize\(/, `${WORLD}.skip(`],
  [/(?<![\w.]|(func|signal)\s+)seed\(/, `${WORLD}.seed_with(`],
  [/\.randomize\(\)/, '.set_seed(randi())'],
  [/(?<![\w.])RandomNumberGenerator\.new\(/, `${WORLD}.generator(`],
  [/(?<![\w.])Time\.get_ticks_msec\(/, `${WORLD}.ticks_msec(`],
  [/(?<![\w.])Time\.get_ticks_usec\(/, `${WORLD}.ticks_usec(`],
  [/(?<![\w.])Time\.get_unix_time_from_system\(/, `${WORLD}.unix_time(`],
  [/(?<![\w.])Engine\.get_(physics_frames|process_frames|frames_drawn)\(/, `${WORLD}.frame_count(`],
  [/(?<![\w.])(self\.)?get_tree\(\)\.quit\b/, `${WORLD}.quit`],
  [/\.is_on_screen\(\)/, '.has_meta(&"gandi_on_screen")'],
  // A search clicks every button, and some open a web page or wait for a person.
  [/(?<![\w.])OS\.shell_(open|show_in_file_manager)\(/, `${WORLD}.pretend(`],
  [/(?<![\w.])OS\.alert\(/, `${WORLD}.skip(`],
];

const TEXT_OR_COMMENT = /#.*|("""|'''|"|')(?:\\[^]|(?!\1)[^\\])*\1/g;

/** Comments become spaces and texts become quotes, so that all that is left is code in its own place. */
const codeOf = (source: string) =>
  source.replace(TEXT_OR_COMMENT, (found) => (found[0] === '#' ? ' ' : '"').repeat(found.length));

/** Where the chain of names, calls and indexes begins that ends at `end`. */
function startOfChain(code: string, end: number): number {
  let [at, depth] = [end, 0];
  for (; at > 0 && (depth > 0 || /[\p{ID_Continue}.)\]]/u.test(code[at - 1]!)); at--)
    depth += ')]'.includes(code[at - 1]!) ? 1 : '(['.includes(code[at - 1]!) ? -1 : 0;
  return at;
}

/** Hands each new scene to world.gd. What starts in an unusual way, such as a node's path, stays as it is. */
function withScenesMade(source: string): string {
  const CALL = '.instantiate()';
  let text = source;
  for (let from = 0, end; text.includes(CALL, from) && (end = codeOf(text).indexOf(CALL, from)) >= 0;) {
    const start = startOfChain(codeOf(text), end);
    const chain = text.slice(start, end);
    from = end + CALL.length;
    if (
      !/[\s([,=:]/.test(text[start - 1] ?? '') ||
      /^($|\.|(return|await|if|elif|else|in|not|and|or|while|match)\b)/.test(chain)
    )
      continue;
    const made = `${WORLD}.made(${chain}${CALL})`;
    [text, from] = [text.slice(0, start) + made + text.slice(from), start + made.length];
  }
  return text;
}

/** `own` has the names of the project's functions, whose calls are not Godot's. */
export function repeatable(source: string, own: readonly string[]): string {
  return SWAPS.reduce(
    (text, [pattern, replacement]) => {
      if (!pattern.test(text) || own.some((name) => pattern.test(`${name}()`) || pattern.test(`.${name}()`)))
        return text;
      const code = codeOf(text);
      return text.replace(new RegExp(pattern, 'g'), (found: string, ...more: unknown[]) =>
        code.startsWith(found, more.at(-2) as number) ? replacement : found,
      );
    },
    own.includes('instantiate') ? source : withScenesMade(source),
  );
}

/** The same for the scripts that are built into a scene or a resource. */
export const withRepeatableScripts = (scene: string, own: readonly string[]): string =>
  scene.replace(/^(script\/source = ")((?:\\[^]|[^"\\])*)/gm, (_, start: string, quoted: string) => {
    const source = quoted.replace(/\\(["\\])/g, '$1');
    return repeatable(source, own) === source
      ? start + quoted
      : start + repeatable(source, own).replace(/["\\]/g, '\\$&');
  });

/** Each line with those that continue it, from where its code starts. */
function* logicalLines(code: string) {
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of `${code}\n`.matchAll(/\\\r?\n|[()[\]{}\n]/g)) {
    depth += '([{'.includes(mark) ? 1 : ')]}'.includes(mark) ? -1 : 0;
    if (mark !== '\n' || depth > 0) continue;
    const line = code.slice(start, index);
    const indent = line.search(/\S/);
    if (indent >= 0) yield { at: start + indent, indent, text: line.trim() };
    start = index + 1;
  }
}

/** Makes each statement of a function tell when it is reached. `numberOf` is given its line. */
export function marked(source: string, numberOf: (line: number) => number): string {
  const blocks: { indent: number; text: string }[] = [];
  const parts: string[] = [];
  let [copied, line, before] = [0, 1, ''];
  for (const current of logicalLines(codeOf(source))) {
    while (blocks.length > 0 && blocks.at(-1)!.indent >= current.indent) blocks.pop();
    const isInFunction = blocks.some(({ text }) => /^(@\w+(\(.*\))?\s+)*(static\s+)?func\b|^(set|get)\b/.test(text));
    const isPattern = /^match\b/.test(blocks.at(-1)?.text ?? '');
    // An annotation belongs to the statement after it.
    if (isInFunction && !isPattern && !/^((elif|else|pass)\b|["@])/.test(current.text) && !before.startsWith('@')) {
      const passed = source.slice(copied, (copied = current.at));
      line += passed.split('\n').length - 1;
      parts.push(passed, `${WORLD}.reach(${numberOf(line)}); `);
    }
    if (current.text.endsWith(':')) blocks.push(current);
    before = blocks.at(-1) === current ? '' : current.text;
  }
  return parts.join('') + source.slice(copied);
}
