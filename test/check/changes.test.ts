import { describe, expect, test } from 'vitest';
import type { Target } from '../../src/project/model.ts';
import type { Snapshot } from '../../src/workspace/files/snapshot.ts';
import { addedFindings } from '../../src/workspace/findings.ts';
import { CAT, edit, printed, withCatPage } from '../support/pages.ts';
import { gameAt, STORES } from '../support/tools.ts';
import { rulesOf } from './small-project.ts';

const NESTED = 'repeat(2, () => { while (true) move(1); });';
const BUGGY = `let n = 0;\nonClick(() => { n += 1; call("gone"); block("looks_shw"); ${NESTED} });\n`;

function withCat(snapshot: Snapshot, change: (cat: Target) => Partial<Target>): Snapshot {
  const { json, assets } = snapshot.project;
  const targets = json.targets.map((it) => (it.name === 'Cat' ? { ...it, ...change(it) } : it));
  return snapshot.withProject({ json: { ...json, targets }, assets });
}

describe.each([
  ['a folder', withCatPage(BUGGY)],
  ['an .sb3', printed(withCatPage(BUGGY))],
])('in %s, a finding that was there before', (_kind, before) => {
  test('is not added by renaming its sprite or its variable', async () => {
    expect(await rulesOf(before)).toHaveLength(4);
    const renamed = withCat(before, ({ variables }) => ({
      name: 'Lion',
      variables: { [Object.keys(variables)[0]!]: ['count', 0] },
    }));
    expect(await addedFindings(before, renamed)).toEqual([]);
  });

  test('does not hide a second one of its kind', async () => {
    const after = edit(before, { [CAT]: `onFlag(() => { ${NESTED} });\n${BUGGY}` });
    expect(await addedFindings(before, after)).toMatchObject([{ rule: 'forever-in-loop', line: 1 }]);
  });
});

test('an error elsewhere does not stand in the way of mending a page', async () => {
  const before = withCatPage('onFlag(', { 'sprites/Dog/sprite.json': '{ "layerOrder": 0 }' });
  expect(await addedFindings(before, edit(before, { [CAT]: '' }))).toEqual([]);
});

test.each(STORES)('a change to %s is refused for an error, and shows only its first warnings', async (path) => {
  const { agent } = await gameAt(path);
  const write = (body: string) =>
    agent('write', { file: 'sprites/Apple/more.js', content: `onFlag(() => { ${body} });` });
  await expect(write('block("broadcast_msg");')).rejects.toThrow(/more\.js:1: error: .*Extension not found/);
  const { text, warnings } = await write([...'abcdefg'].map((name) => `broadcast("${name}");`).join(' '));
  expect([warnings.length, text.match(/warning:/g).length]).toEqual([7, 4]);
  expect(text).toContain('and 3 more');
});
