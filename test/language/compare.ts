// Compiles one sprite's page, plays it, and compares what it reports with what Node reports.
import { formatDiagnostic, isError } from '../../src/base/diagnostic.ts';
import type { ProjectJson } from '../../src/project/model.ts';
import { compileFiles } from '../../src/workspace/files/from-files.ts';
import { unitErrors } from '../../src/workspace/files/state.ts';
import { filesOf, svg } from '../support/pages.ts';
import { reportsInNode, type Report } from './node.ts';
import { reportsInVm, type Plan } from './vm.ts';
import { type Editor } from '../../src/blocks/index.ts';

export interface Failure {
  /** Failures with one cause are likely to have one kind. */
  kind: string;
  detail: string;
}

export function compilePage(
  source: string,
  editor: Editor,
  more: Record<string, string> = {},
): { json: ProjectJson } | Failure {
  const files = filesOf({
    'gandi.json': JSON.stringify({ editor }),
    'stage/main.js': 'let out = [];\n',
    'sprites/Main/main.js': source,
    'sprites/Main/costumes/dot.svg': svg(),
    ...more,
  });
  const { project, units, diagnostics } = compileFiles(files, undefined, false);
  const [error] = [...diagnostics.filter(isError), ...units.flatMap(unitErrors)];
  if (error) return { kind: `refused: ${error.message.replace(/\d+/g, '')}`, detail: formatDiagnostic(error) };
  // The VM here would run it, and official Scratch would not.
  if (editor === 'scratch' && JSON.stringify(project.json).includes('"opcode":"procedures_return"'))
    return { kind: 'not for Scratch', detail: 'Official Scratch has no return block.' };
  return { json: project.json };
}

/** Scratch rounds its sines and cosines to ten places. */
function isSame(wanted: unknown, got: unknown): boolean {
  if (String(wanted) === String(got)) return true;
  if (typeof wanted !== 'number' || !String(got).trim()) return false;
  return (
    Math.abs(wanted - Number(String(got))) <= (Number.isInteger(wanted) ? 1e-9 : 1e-8 * Math.max(1, Math.abs(wanted)))
  );
}

/** How many items agree from the start. It is Infinity if all do. */
function agreement(wanted: Report, got: Report): number {
  const at = wanted.findIndex((value, index) => index >= got.length || !isSame(value, got[index]));
  return at >= 0 ? at : got.length > wanted.length ? wanted.length : Infinity;
}

/** Scripts may start in any order, so each report is compared with the one that is most like it. */
export function difference(wanted: Report[], got: Report[]): string | undefined {
  const left = [...got];
  const unmatched = wanted.filter((report) => {
    const at = left.findIndex((other) => agreement(report, other) === Infinity);
    return at < 0 || !left.splice(at, 1);
  });
  if (!unmatched.length && !left.length) return undefined;
  const [report = []] = unmatched;
  const [nearest = []] = left.sort((a, b) => agreement(report, b) - agreement(report, a));
  const at = agreement(report, nearest);
  const item = (items: Report) => (at < items.length ? JSON.stringify(String(items[at])) : 'missing');
  return `item ${at + 1} of a script's report is ${item(nearest)}, and in Node ${item(report)}`;
}

export async function compare(source: string, plan: Plan): Promise<Failure | undefined> {
  const wanted = reportsInNode(source);
  try {
    const compiled = compilePage(source, plan.editor);
    if ('kind' in compiled) return compiled;
    const detail = difference(wanted, await reportsInVm(compiled.json, plan));
    return detail ? { kind: 'wrong', detail } : undefined;
  } catch (error) {
    const { message, stack = message } = error as Error;
    return { kind: `failed: ${message.replace(/\d+/g, '')}`, detail: stack };
  }
}
