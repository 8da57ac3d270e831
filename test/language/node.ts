// What a page reports when Node runs it as JavaScript.
import { compileFunction } from 'node:vm';

type Script = () => void;

/** What one script gave to `out.push`. */
export type Report = unknown[];

/** Each script runs alone, from its start to its end. Gives the reports that are not empty. */
export function reportsInNode(source: string, more: Record<string, unknown> = {}): Report[] {
  const reports: Report[] = [];
  const flags: Script[] = [];
  const clones: Script[] = [];
  const receivers: Script[] = [];
  let report: Report = [];

  function run(script: Script): void {
    const outer = report;
    reports.push((report = []));
    script();
    report = outer;
  }

  const names = {
    out: { push: (...values: unknown[]) => report.push(...values) },
    onFlag: (script: Script) => flags.push(script),
    onClone: (script: Script) => clones.push(script),
    // A page has one message at most.
    onMessage: (_name: string, script: Script) => receivers.push(script),
    onKey() {},
    createClone: () => clones.forEach(run),
    broadcast: () => receivers.forEach(run),
    wait() {},
    repeat(times: number, body: Script) {
      for (let turn = 0; turn < times; turn++) body();
    },
    ...more,
  };
  compileFunction(`'use strict'; ${source}`, Object.keys(names))(...Object.values(names));
  if (report.length) throw new Error('A page reports from its scripts, and not from its top level.');
  flags.forEach(run);
  return reports.filter(({ length }) => length);
}
