import { compilerProblems, fileIn, type Problems } from '../../../engines/compiler.ts';
import { jsonOf } from '../../../engines/files.ts';
import type { TestCase } from '../../../engines/job.ts';

interface Report {
  tests: {
    fullTestPath: string;
    state: string;
    entries?: { event: { type: string; message: string }; filename: string; lineNumber: number }[];
  }[];
}

/** The log's verdicts are in the user's language, so `index.json` decides. A test still in process has crashed. */
export function readAutomationReport(file: string, root: string): TestCase[] | undefined {
  return jsonOf<Report>(file)?.tests?.map(({ fullTestPath: id, state, entries = [] }): TestCase => {
    if (state === 'Success') return { id, outcome: 'passed' };
    if (state === 'NotRun' || state === 'Skipped') return { id, outcome: 'skipped' };
    const problems = entries
      .filter(({ event }) => event.type === 'Error')
      .map(({ event: { message }, filename, lineNumber }) =>
        filename && lineNumber > 0 ? { message, file: fileIn(root, filename), line: lineNumber } : { message },
      );
    return { id, outcome: 'failed', problems };
  });
}

const VERDICTS = /^(?:\d+>)?(Result: Failed.*|BUILD FAILED.*|AutomationTool exiting with ExitCode=[1-9].*|ERROR: .*)/gm;
const LOGGED = /\b(Log\w+: (?:Error|Fatal): .*)/g;

/** `logged` holds the editor's error lines. Sound runs have some too, so they only explain a failure. */
export function unrealProblems(log: string, root: string): Problems & { logged: Problems['errors'] } {
  const messages = (pattern: RegExp) => [...log.matchAll(pattern)].map(([, message]) => ({ message: message! }));
  const { errors, warnings } = compilerProblems(log, root);
  return { errors: [...errors, ...messages(VERDICTS)], warnings, logged: messages(LOGGED) };
}
