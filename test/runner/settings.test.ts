import { afterAll, expect, test } from 'vitest';
import { FastHost } from '../../src/runner/index.ts';
import { game, recipe } from './projects.ts';
import { SETTING_CASES } from './setting-cases.ts';

const host = new FastHost();
afterAll(() => host.close());

test.each(SETTING_CASES)('$name', async ({ project, played, expected }) => {
  expect((await host.play(project, played)).result).toMatchObject(expected);
});

test('a project with its own fonts gets a note that names them', async () => {
  const { json, assets } = game([]);
  const customFonts = [{ system: false, family: 'Fredoka', fallback: 'Sans Serif', md5ext: 'fredoka.ttf' }];
  const { result } = await host.play({ json: { ...json, customFonts }, assets }, recipe());
  expect(result.notes).toEqual([{ kind: 'font', message: expect.stringContaining('"Fredoka"') }]);
});
