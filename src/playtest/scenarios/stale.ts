import { isPair, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import { GandiError } from '../../base/errors.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { parseCondition, parseValue } from '../conditions/index.ts';
import { EXPECTATIONS } from './format.ts';
import { scopeOf } from './plan.ts';

/** The keys whose values are expressions. The keys of a `setup` are expressions too. */
const EXPRESSIONS = new Set<string>([...EXPECTATIONS, 'until', 'while', 'when', 'x', 'y', 'answerWith']);

const NO_OTHER_NAMES = new Map<string, string[]>();

/** Undefined where it has none. */
function meaningOf(text: string, snapshot: Snapshot): string | undefined {
  for (const parse of [parseValue, parseCondition]) {
    try {
      return JSON.stringify(parse(text, scopeOf(snapshot)(NO_OTHER_NAMES)), ['op', 'args', 'value']);
    } catch (error) {
      if (!(error instanceof GandiError)) throw error;
    }
  }
  return undefined;
}

/** The lines of a scenario file with an expression that had a meaning before an edit, and has another or none after it. */
export function staleLines(bytes: Uint8Array, before: Snapshot, after: Snapshot): number[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(new TextDecoder().decode(bytes), { lineCounter, logLevel: 'error' });
  const lines = new Set<number>();
  visit(document, {
    Scalar(role, { value, range }, holders) {
      const keys = holders.filter(isPair).map(({ key }) => (isScalar(key) ? String(key.value) : ''));
      const isInSetup = keys.at(-2) === 'setup';
      if (typeof value !== 'string' || !(role === 'key' ? isInSetup : !isInSetup && EXPRESSIONS.has(keys.at(-1) ?? '')))
        return;
      const meaning = meaningOf(value, before);
      if (meaning && meaning !== meaningOf(value, after)) lines.add(lineCounter.linePos(range![0]).line);
    },
  });
  return [...lines];
}
