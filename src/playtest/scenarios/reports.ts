// Results as files for other programs. A user's text stays text in both.
import type { Note } from '../../driver/result.ts';
import type { Failure } from './play.ts';

/** One project's results. */
export interface Sheet {
  project: string;
  scenarios: { name: string; file: string; line: number; failure?: Failure; notes?: Note[] }[];
}

export const failureText = ({ file, line, seed, message }: Failure): string =>
  `${file}:${line}${seed === undefined ? '' : `, seed ${seed}`}: ${message}`;

export const passesIn = ({ scenarios }: Pick<Sheet, 'scenarios'>): number =>
  scenarios.filter(({ failure }) => !failure).length;

export const uncheckedIn = ({ scenarios }: Pick<Sheet, 'scenarios'>): number =>
  scenarios.filter(({ failure }) => failure?.unchecked).length;

/** XML cannot hold most control characters or half a surrogate pair, even escaped. */
const xml = (text: string) =>
  text
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd')
    .replace(/[<>&"\t\n\r]/g, (mark) => `&#${mark.charCodeAt(0)};`);

export function junitReport(sheets: Sheet[]): string {
  const counts = (scenarios: Sheet['scenarios']) => {
    const errors = uncheckedIn({ scenarios });
    const failures = scenarios.length - passesIn({ scenarios }) - errors;
    return `tests="${scenarios.length}" failures="${failures}"${errors ? ` errors="${errors}"` : ''}`;
  };
  const testCase = ({ name, file, line, failure, notes }: Sheet['scenarios'][number]) => {
    const start = `    <testcase name="${xml(name)}" classname="${xml(file)}" file="${xml(file)}" line="${line}"`;
    if (notes)
      return `${start}><system-out>${xml(notes.map(({ message }) => message).join('\n'))}</system-out></testcase>`;
    if (!failure) return `${start}/>`;
    const tag = failure.unchecked ? 'error' : 'failure';
    return `${start}><${tag} message="${xml(failure.message.split('\n')[0]!)}">${xml(failureText(failure))}</${tag}></testcase>`;
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts(sheets.flatMap(({ scenarios }) => scenarios))}>`,
    ...sheets.flatMap(({ project, scenarios }) => [
      `  <testsuite name="${xml(project)}" ${counts(scenarios)}>`,
      ...scenarios.map(testCase),
      '  </testsuite>',
    ]),
    '</testsuites>\n',
  ].join('\n');
}

/** A spreadsheet would run a cell that starts like a formula. */
const cell = (value: string | number) =>
  typeof value === 'number' ? value : `"${value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;

/** A row for each project. The byte order mark makes Excel read it as UTF-8. */
export function csvReport(sheets: Sheet[]): string {
  const header = [
    'project',
    'passed',
    'total',
    ...(sheets[0]?.scenarios ?? []).map(({ name }) => name),
    'first failure',
    'not checked',
    'notes',
  ];
  const rows = sheets.map(({ project, scenarios }) => [
    project,
    passesIn({ scenarios }),
    scenarios.length,
    ...scenarios.map(({ failure }) => (failure?.unchecked ? 'not checked' : failure ? 'fail' : 'pass')),
    scenarios.find(({ failure }) => failure)?.failure!.message.replace(/\s*\n\s*/g, ' ') ?? '',
    uncheckedIn({ scenarios }),
    scenarios.flatMap(({ name, notes = [] }) => notes.map(({ message }) => `${name}: ${message}`)).join(' '),
  ]);
  return `\ufeff${[header, ...rows].map((row) => `${row.map(cell).join(',')}\r\n`).join('')}`;
}
