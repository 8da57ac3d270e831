import { isMap, isNode, isPair, isScalar, isSeq, LineCounter, parseDocument, visit, type Document } from 'yaml';
import type { z } from 'zod';
import { formatDiagnostic, type Diagnostic } from '../../base/diagnostic.ts';
import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import { utf8Text } from '../../base/utf8.ts';
import { withinLimit } from '../../project/limits.ts';
import { EXPECTATIONS, FILE, SCENARIO, STEP, VERSION, VERSION_1_DEFAULTS, type Path, type Scenario } from './format.ts';

const QUOTE_ADVICE = 'Put a condition in quotes if it starts with ! or a quote, or holds ": " or " #".';

const DASH_ADVICE =
  'YAML does not read this - as the start of a list item, so it would be a minus sign in one condition. ' +
  'Give each condition a line of its own that starts with "- ", all indented alike. For a real minus sign, put the condition in quotes.';

const CONDITION_KEYS: unknown[] = [...EXPECTATIONS, 'until', 'while', 'when'];

/** A line that starts with - between two comparisons, with no && or || to join them. */
const MERGED_LINE = /(?<=[=<>][^&|]*\n *)-(?=[^&|\n]*(?:[=!]=|<|(?<!=)>))/;

/** Where a - that was meant to start a list item has become part of a condition. */
function strayDashes(document: Document, text: string): number[] {
  const offsets: number[] = [];
  visit(document, {
    Scalar(role, { range, type, value }, path) {
      const key = path.findLast(isPair)?.key;
      if (role === 'key' || typeof value !== 'string' || type?.startsWith('QUOTE')) return;
      if (!isScalar(key) || !CONDITION_KEYS.includes(key.value)) return;
      const [start, end] = range!;
      // A block of text starts on the line after its | or >.
      const body = type === 'PLAIN' ? start : text.indexOf('\n', start);
      const first = value.startsWith('-') ? text.indexOf('-', body) : -1;
      const opensLine = first >= 0 && text.slice(text.lastIndexOf('\n', first), first).trim() === '';
      const merged = text.slice(body, end).search(MERGED_LINE);
      if (opensLine || merged >= 0) offsets.push(opensLine ? first : body + merged);
    },
  });
  return offsets;
}

/** Where the deepest part of `path` that exists begins. */
function offsetOf({ contents }: Document, path: Path): number {
  let [node, offset]: [unknown, number] = [contents, contents?.range?.[0] ?? 0];
  for (const key of path) {
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
      : undefined;
    const start: unknown = isSeq(node) ? node.items[key as number] : pair?.key;
    if (!isNode(start)) break;
    [node, offset] = [pair ? pair.value : start, start.range![0]];
  }
  return offset;
}

function problemsOf(issue: z.core.$ZodIssue): [Path, string][] {
  const { path } = issue;
  const name = String(path.findLast((key) => typeof key === 'string') ?? 'The file');
  if (issue.code === 'unrecognized_keys') {
    const { shape } = path.length === 0 ? FILE : name === 'steps' ? STEP : SCENARIO;
    return issue.keys.map((key) => [
      [...path, key],
      `There is no key "${key}" here. ${suggest(key, Object.keys(shape))}`,
    ]);
  }
  if (path.length === 0) return [[path, `Start the file with "version: ${VERSION}", and then list "scenarios:".`]];
  if (issue.input !== undefined) return [[path, `${name}: ${issue.message}.`]];
  return [[path, `"${name}" is missing.${name === 'version' ? ` Start the file with "version: ${VERSION}".` : ''}`]];
}

/** What the schema cannot see. */
function clashesIn(scenarios: z.output<typeof SCENARIO>[]): [Path, string][] {
  const names = new Set<string>();
  return scenarios.flatMap((scenario, at): [Path, string][] => {
    if (names.size === names.add(scenario.name).size)
      return [[['scenarios', at], `Two scenarios are named ${JSON.stringify(scenario.name)}. Rename one.`]];
    const stray =
      scenario.steps &&
      Object.keys(STEP.shape).find(
        (key) => key in scenario && key !== 'rawInput' && !EXPECTATIONS.some((it) => it === key),
      );
    return stray ? [[['scenarios', at, stray], `This scenario has steps, so "${stray}" belongs in one of them.`]] : [];
  });
}

/** The scenarios of one file. All of its faults come at once, as `E_SCENARIO`. */
export function readScenarios(file: string, bytes: Uint8Array): Scenario[] {
  withinLimit('scenarioBytes', bytes.length, file);
  const text = utf8Text(bytes, file, 'E_SCENARIO').replace(/\r\n?/g, '\n');
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const refuseAny = (faults: [offset: number, message: string][]) => {
    if (faults.length === 0) return;
    const lines = text.split('\n');
    const diagnostics = faults.map(([offset, message]): Diagnostic => {
      const { line, col: column } = lineCounter.linePos(offset);
      return { severity: 'error', rule: 'scenario', message, file, line, column, source: lines[line - 1] };
    });
    throw new GandiError('E_SCENARIO', diagnostics.map(formatDiagnostic).join('\n'), { diagnostics });
  };
  const refuseAt = (problems: [Path, string][]) =>
    refuseAny(problems.map(([path, message]) => [offsetOf(document, path), message]));

  refuseAny(
    [...document.errors, ...document.warnings]
      .slice(0, 1)
      .map(({ pos, message }) => [pos[0], `${message}. Check the indentation. ${QUOTE_ADVICE}`]),
  );
  // YAML takes the ! of "! Cat.visible" for a tag, and drops it without a word.
  visit(document, { Node: (_, node) => refuseAny(node.tag ? [[node.range![0], QUOTE_ADVICE]] : []) });
  refuseAny(strayDashes(document, text).map((offset) => [offset, DASH_ADVICE]));
  let content: unknown;
  try {
    content = document.toJS();
  } catch (error) {
    refuseAny([[0, `${(error as Error).message}. Check the file's anchors and aliases.`]]);
  }
  const { data, error } = FILE.safeParse(content, { reportInput: true });
  refuseAt(error ? error.issues.flatMap(problemsOf) : clashesIn(data.scenarios));
  const accepted = data!.names ?? new Map<string, string[]>();
  const { version } = data!;
  return data!.scenarios.map((scenario, at) => ({
    ...(version === 1 && VERSION_1_DEFAULTS),
    ...scenario,
    file,
    version,
    accepted,
    lineOf: (path) => lineCounter.linePos(offsetOf(document, ['scenarios', at, ...path])).line,
  }));
}
