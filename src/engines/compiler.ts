import type { Problem } from './engine.ts';

export interface Problems {
  errors: Problem[];
  warnings: Problem[];
}

/** A path as a log spells it, from the project's root if it is inside. */
export function fileIn(root: string, path: string): string {
  const [top, file] = [`${root}/`, path].map((text) => text.replaceAll('\\', '/')) as [string, string];
  return file.toLowerCase().startsWith(top.toLowerCase()) ? file.slice(top.length) : file.replace(/^\.\//, '');
}

/** C# and MSVC write `file(line,column): error`, and Clang `file:line:column: error`. */
const PLACED = /^(?:\d+>)?(.+?)(?:\((\d+)(?:,\d+)*\) ?|:(\d+):\d+): (?:fatal )?(error|warning)\b:? *(.*)/i;
const UNPLACED = /\b(?:fatal )?error ([A-Z]+\d+: .*)/;
const LONGEST_LINE = 2000;

export function compilerProblems(log: string, root: string): Problems {
  const found: Problems = { errors: [], warnings: [] };
  for (const whole of log.split('\n')) {
    const text = whole.slice(0, LONGEST_LINE).trim();
    const [, path, inBrackets, afterColon, kind, message] = PLACED.exec(text) ?? [];
    const unplaced = UNPLACED.exec(text)?.[1];
    if (path) {
      const problem = { message: message!, file: fileIn(root, path), line: Number(inBrackets ?? afterColon) };
      found[kind!.toLowerCase() === 'error' ? 'errors' : 'warnings'].push(problem);
    } else if (unplaced) found.errors.push({ message: unplaced });
  }
  return found;
}
