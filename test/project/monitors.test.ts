import { expect, it } from 'vitest';
import { monitorFor, monitorPlacer } from '../../src/project/edits/monitors.ts';
import { dataOf } from '../../src/project/scripts/index.ts';
import { folderOf } from '../support/pages.ts';

it('places monitors in the first rows that nothing can cover', () => {
  const page =
    'let never = 0; let later = 0; let items = []; let a = 0; let b = 0; onFlag(() => { showVariable(later); });';
  const { targets } = folderOf({ 'stage/main.js': page }).project.json;
  const stage = targets[0]!;
  const named = (name: string) => dataOf(stage).find((data) => data.name === name)!;
  const monitors = [
    monitorFor(stage, named('never'), 0),
    monitorFor(stage, named('later'), 1),
    { ...monitorFor(stage, named('items'), 2), visible: true, height: 54 },
  ];
  const place = monitorPlacer({ targets, monitors });
  expect([place(stage, named('a')).y, place(stage, named('b')).y]).toEqual([5, 113]);
});

it('puts the monitor of a new showVariable over those that never show', () => {
  const monitors = [{ opcode: 'data_variable', params: { VARIABLE: 'never' }, visible: false }];
  const { project } = folderOf({
    'gandi.json': JSON.stringify({ format: 2, monitors }),
    'stage/main.js': 'let never = 0; let score = 0; onFlag(() => { showVariable(score); });',
  });
  expect(project.json.monitors.map(({ y }) => y)).toEqual([5, 5]);
});
