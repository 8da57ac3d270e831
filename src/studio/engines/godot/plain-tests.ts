// Tests that need no addon. Each has a Godot of its own, so nothing that one leaves behind reaches the next.
import type { Problem } from '../../../engines/engine.ts';
import { textOf } from '../../../engines/files.ts';
import { errorsIn, warningsIn } from '../../../engines/godot/log.ts';
import { errorsOfDrive, told, type Heard, type Session } from '../../../engines/godot/session.ts';
import type { TestCase } from '../../../engines/job.ts';

export interface Tested {
  cases: TestCase[];
  errors: Problem[];
  warnings: Problem[];
}

export type Runner = (session: Session, files: string[], scope: string) => Promise<Tested>;

export const holds = (text: string, scope: string): boolean => text.toLowerCase().includes(scope.toLowerCase());

interface Declared {
  name: string;
  line: number;
  /** With its first line, and without comments and quoted text. */
  code: string;
}

const TEXT_OR_COMMENT = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*/g;

function functionsIn(source: string): Declared[] {
  const code = source.replace(TEXT_OR_COMMENT, (found) => (found.startsWith('#') ? '' : '""'));
  return [...code.matchAll(/^(?:static\s+)?func\s+([^\s(]+)[^]*?(?=^[^\s)]|(?![^]))/gm)].map((found) => ({
    name: found[1]!,
    line: code.slice(0, found.index).split('\n').length,
    code: found[0],
  }));
}

/** Whether it, or a function of its script that it calls, can fail on purpose. */
function asserts(test: Declared, all: Declared[]): boolean {
  const reached = new Set([test]);
  for (const { code } of reached) {
    if (/(?<!func\s+)\b(assert\w*|push_error)\s*\(/.test(code)) return true;
    for (const other of all) if (code.includes(`${other.name}(`)) reached.add(other);
  }
  return false;
}

/** Why it does not pass by returning nothing, if it does not. */
function objectionTo(test: Declared, all: Declared[]): string | undefined {
  if (/\breturn[ \t]+true\b/.test(test.code) && !/^[^\n]*->\s*void/.test(test.code)) return 'It did not return true.';
  return asserts(test, all) ? undefined : 'It checks nothing. Add an assert, or return true.';
}

function problemsOf(heard: Heard, objection: string | undefined): Problem[] {
  const logged = errorsIn(heard.parts.slice(heard.parts.findIndex(({ kind }) => kind === 'test')));
  const errors = errorsOfDrive(heard, logged);
  const message = told(heard, 'failed')?.text ?? (told(heard, 'returned') && objection);
  return errors.length || message === undefined ? errors : [{ message }];
}

export const plain: Runner = async (session, files, scope) => {
  const tested: Tested = { cases: [], errors: [], warnings: [] };
  let isTimeUp = false;
  for (const file of files) {
    const all = functionsIn(textOf(session.path(file)));
    for (const test of all) {
      const [id, { name, line }] = [`${file}::${test.name}`, test];
      if (!name.startsWith('test_') || !holds(id, scope)) continue;
      if (isTimeUp) {
        tested.cases.push({ id, outcome: 'skipped' });
        continue;
      }
      session.forgetSaves();
      const heard = await session.drive({ kind: 'test', file: `res://${file}`, name });
      const problems = problemsOf(heard, objectionTo(test, all)).map((it) => (it.file ? it : { ...it, file, line }));
      tested.cases.push({ id, outcome: problems.length ? 'failed' : 'passed', problems });
      tested.errors.push(...errorsIn(heard.parts.filter(({ kind }) => kind === 'start' || kind === 'ready')));
      tested.warnings.push(...warningsIn(heard.parts));
      isTimeUp = heard.hang.length > 0;
    }
  }
  return tested;
};
