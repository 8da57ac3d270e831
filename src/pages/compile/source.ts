import type * as Acorn from 'acorn';
import { createRequire } from 'node:module';
import { mergeAdvice, type Diagnostic } from '../../base/diagnostic.ts';
import { lazy } from '../../base/lazy.ts';
import { MOST_GUESSES, nearest } from '../../base/nearest.ts';

/** Loaded on first use, since running an .sb3 parses nothing. */
const acorn = lazy(() => createRequire(import.meta.url)('acorn') as typeof Acorn);

const MOST_SYNTAX_ERRORS = 20;
const TOP_LEVEL_LINE = /^[\p{ID_Start}$_]/u;

/** Stops the compiling of one statement or value. Its finding is reported already. */
export class Refusal extends Error {}

/** Text, with what has been found wrong in it. */
export class SourceText {
  readonly text: string;
  readonly diagnostics: Diagnostic[] = [];
  private guesses = 0;
  private readonly lineStarts = lazy(() => [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)]);

  constructor(
    text: string,
    readonly file?: string,
  ) {
    this.text = text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  }

  /** From 1. */
  lineOf(offset: number): number {
    const starts = this.lineStarts();
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  lineStart(offset: number): number {
    return this.lineStarts()[this.lineOf(offset) - 1]!;
  }

  /** A node's text, cut short enough for a message. */
  excerpt({ start, end }: Acorn.Node): string {
    return end - start > 40 || this.text.slice(start, end).includes('\n') ? '…' : this.text.slice(start, end);
  }

  finding(severity: Diagnostic['severity'], { start }: { start: number }, rule: string, message: string): Diagnostic {
    const [line, from] = [this.lineOf(start), this.lineStart(start)];
    const source = this.text.slice(from, (this.lineStarts()[line] ?? Infinity) - 1);
    return { severity, rule, message, file: this.file, line, column: start - from + 1, source };
  }

  /** "Did you mean …?", if a known name is close. */
  guess(typed: string, known: () => Iterable<string>): string | undefined {
    const meant = this.guesses++ < MOST_GUESSES ? nearest(typed, known()) : undefined;
    return meant && `Did you mean ${JSON.stringify(meant)}?`;
  }

  report(...finding: Parameters<Source['finding']>): void {
    this.diagnostics.push(this.finding(...finding));
  }

  refuse(node: { start: number }, rule: string, message: string): never {
    this.report('error', node, rule, message);
    throw new Refusal();
  }
}

/** A parsed page. */
export class Source extends SourceText {
  readonly body: Acorn.Program['body'] = [];
  readonly comments: Acorn.Comment[] = [];
  /** Names declared in parts that could not be parsed. A use of one is no further error. */
  readonly unparsedNames = new Set<string>();

  constructor(text: string, file?: string) {
    super(text, file);
    let rest: string | undefined = this.text;
    while (rest !== undefined) {
      try {
        const onComment: Acorn.Comment[] = [];
        this.body = acorn().parse(rest, { ecmaVersion: 'latest', sourceType: 'module', onComment }).body;
        this.comments = onComment;
        return;
      } catch (error) {
        if (!(error instanceof SyntaxError)) throw error;
        rest = this.skipSyntaxError(rest, error as SyntaxError & { pos: number });
      }
    }
  }

  /** Reports it, and blanks the top-level statement around it so that the rest can be read. */
  private skipSyntaxError(text: string, { message, pos }: SyntaxError & { pos: number }): string | undefined {
    const cause = message.replace(/ \(\d+:\d+\)$/, '');
    const end = text.trimEnd().length;
    const advice =
      pos >= end
        ? 'The text ends too soon: close each bracket that is open.'
        : /already been declared/.test(cause)
          ? 'Give one of the two another name.'
          : /stack space/.test(cause)
            ? 'This is nested too deeply. Split it into steps or functions.'
            : (mergeAdvice(this.text) ?? 'Check the brackets, commas and quotes here and just before.');
    // After an earlier error, an open bracket may be the work of the blanking.
    if (pos < end || !this.diagnostics.length)
      this.report('error', { start: Math.min(pos, end) }, 'syntax', `${cause}. ${advice}`);
    const lines = text.split('\n');
    let to = this.lineOf(pos);
    // An error at the very start of a line means that the statement before it was left open.
    let from = this.lineOf(pos - 1) - 1;
    while (from > 0 && !TOP_LEVEL_LINE.test(lines[from]!)) from--;
    while (to < lines.length && !TOP_LEVEL_LINE.test(lines[to]!)) to++;
    const skipped = lines.slice(from, to).map((line) => ' '.repeat(line.length));
    const rest = [...lines.slice(0, from), ...skipped, ...lines.slice(to)].join('\n');
    const givesUp = rest === text || pos >= end || this.diagnostics.length >= MOST_SYNTAX_ERRORS;
    const unparsed = givesUp ? this.text : lines.slice(from, to).join('\n');
    for (const [, name] of unparsed.matchAll(/\b(?:let|const|var|function)\s+([\p{ID_Continue}$]+)/gu)) {
      this.unparsedNames.add(name!);
    }
    return givesUp ? undefined : rest;
  }
}

/** Runs one step, so that an error in it does not hide the errors after it. */
export function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
