// The project's JSON files: how they are written and read.
import { visit } from 'jsonc-parser/lib/esm/main.js';
import { mergeAdvice, type Diagnostic } from '../../base/diagnostic.ts';
import { lazy, type Lazy } from '../../base/lazy.ts';
import { isRecord, type Check, type Json, type Keys } from '../../base/json-check.ts';
import { encodingFault } from '../../base/utf8.ts';
import { bytesOf, textOf } from './paths.ts';

export * from '../../base/json-check.ts';

const LINE_WIDTH = 160;

const isPlain = (value: unknown) => typeof value !== 'object' || value === null;

/** Each small record stays on one line, so that a change to it is one line of a diff. */
function format(value: unknown, indent: string): string {
  if (isPlain(value)) return JSON.stringify(value) ?? 'null';
  const inner = `${indent}  `;
  // A list of a million items is too many to write out one by one.
  if (Array.isArray(value) && value.length > LINE_WIDTH && value.every(isPlain))
    return `${JSON.stringify(value, null, inner).slice(0, -1)}${indent}]`;
  const parts = Array.isArray(value)
    ? value.map((item) => format(item, inner))
    : Object.entries(value!).flatMap(([key, item]) =>
        item === undefined ? [] : `${JSON.stringify(key)}: ${format(item, inner)}`,
      );
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  if (!parts.length) return `${open}${close}`;
  const line = parts.join(', ');
  const fits =
    indent && line.length < LINE_WIDTH && !line.includes('\n') && !(Array.isArray(value) && value.some(isRecord));
  if (fits) return Array.isArray(value) ? `[${line}]` : `{ ${line} }`;
  return `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}

export const jsonFile = (content: () => Json): Lazy<Uint8Array> => lazy(() => bytesOf(`${format(content(), '')}\n`));

/** The keys that pass their checks, and under `extra`, all others: what another editor wrote is kept but not judged. */
export function withExtra(source: Json, keys: Keys): Json {
  const isKnown = (key: string) => Object.hasOwn(keys, key) && !keys[key]!(source[key], key).length;
  const extra = Object.entries(source).filter(([key, value]) => value !== undefined && !isKnown(key));
  const known = Object.keys(keys).filter((key) => source[key] !== undefined && isKnown(key));
  return {
    ...Object.fromEntries(known.map((key) => [key, source[key]])),
    ...(extra.length && { extra: Object.fromEntries(extra) }),
  };
}

export const withoutExtra = ({ extra, ...known }: Json): Json => ({ ...(extra as Json), ...known });

export const fileError = (file: string, rule: string, message: string): Diagnostic => ({
  severity: 'error',
  rule,
  message,
  file,
});

/** A long list has a line for each item, and those would be slow to read twice. */
const ITEM_LINE = /^ *(?:"[^"\\\n]*"|[-+.\w]+),\r?$/gm;

/** Keeping both sides of a merge can repeat a key, and only the last one counts. */
function repeatedKeys(source: string, file: string): Diagnostic[] {
  const [open, findings] = [[] as Set<string>[], [] as Diagnostic[]];
  visit(source.replace(ITEM_LINE, ''), {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, _offset, _length, line) {
      const keys = open.at(-1)!;
      if (!keys.has(key)) return void keys.add(key);
      const message = `${JSON.stringify(key)} stands twice in one object, so its first value is left out. Keep one, or make two objects.`;
      findings.push({ severity: 'warning', rule: 'lost-key', message, file, line: line + 1 });
    },
  });
  return findings;
}

/** A file's content. One that is absent or has errors counts as empty, and its errors join `findings`. */
export function readJson(file: Lazy<Uint8Array> | undefined, path: string, check: Check, findings: Diagnostic[]): Json {
  if (!file) return {};
  const fault = encodingFault(file());
  if (fault) {
    findings.push(fileError(path, 'encoding', `This file ${fault}`));
    return {};
  }
  const source = textOf(file);
  let content: unknown;
  try {
    content = JSON.parse(source);
  } catch (cause) {
    const { message } = cause as Error;
    const before = source.slice(0, Number(/at position (\d+)/.exec(message)?.[1] ?? NaN)).split('\n');
    const place = /at position/.test(message) && { line: before.length, column: before.at(-1)!.length + 1 };
    const advice = mergeAdvice(source) ?? 'Check the commas, quotes and brackets; JSON allows no comments.';
    const error = fileError(
      path,
      'json',
      `This is not JSON: ${message.replace(/ in JSON at .*|\s*\n\s*/g, '')}. ${advice}`,
    );
    findings.push({ ...error, ...(place && { ...place, source: source.split(/\r?\n/)[place.line - 1] }) });
    return {};
  }
  findings.push(...repeatedKeys(source, path));
  const problems = check(content, '');
  for (const problem of problems) findings.push(fileError(path, 'json', problem));
  return problems.length ? {} : (content as Json);
}
