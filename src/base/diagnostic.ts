import { GandiError } from './errors.ts';

/** One finding about a project. The message names the cause and then the fix. */
export interface Diagnostic {
  severity: 'error' | 'warning';
  /** A short stable name for the kind of finding, such as `unknown-sprite`. */
  rule: string;
  message: string;
  /** A path inside the project. */
  file?: string;
  /** From 1. */
  line?: number;
  /** From 1. */
  column?: number;
  /** The text of that line. */
  source?: string;
}

const SOURCE_WIDTH = 160;

export function formatDiagnostic({ severity, message, file, line, column, source }: Diagnostic): string {
  const place = [file, line, column].filter((part) => part !== undefined).join(':');
  const head = `${place ? `${place}: ` : ''}${severity}: ${message}`;
  if (source === undefined) return head;
  const from = source.length > SOURCE_WIDTH ? Math.max(0, (column ?? 1) - SOURCE_WIDTH / 2) : 0;
  return `${head}\n    ${source.slice(from, from + SOURCE_WIDTH).trim()}`;
}

export const isError = (diagnostic: Diagnostic): boolean => diagnostic.severity === 'error';

/** All of a project's errors as one failure. */
export function sourceError(errors: Diagnostic[]): GandiError {
  return new GandiError('E_SOURCE', errors.map(formatDiagnostic).join('\n'), { diagnostics: errors });
}

/** For a file that cannot be parsed, if git has left its marks in it. */
export const mergeAdvice = (text: string): string | undefined =>
  /^<{7} /m.test(text)
    ? 'A git merge is unfinished here. Choose what stays between <<<<<<< and >>>>>>>, and remove the marks.'
    : undefined;
