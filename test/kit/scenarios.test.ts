import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { kitModules, kitSource } from '../../src/pages/compile/bind/kit.ts';
import { kitGame, square } from './project.ts';

const GUIDE = readFileSync('docs/kit.md', 'utf8');

test.each(kitModules())('%s passes its scenarios, with no warning', async (name) => {
  const read = (ending: string) => readFileSync(`test/fixtures/kit/${basename(name)}.${ending}`, 'utf8');
  const { agent } = await kitGame(read('js'), { 'tests/kit.yaml': read('yaml') });
  if (/menu|popups|text/.test(name)) await agent('costume', { target: 'Main', glyphs: true });
  expect(await agent('verify')).toMatchObject({ errors: [], warnings: [] });
  expect((await agent('test')).text).toMatch(/^(\d+) of \1 scenarios passed/);
});

test.each(kitModules())('the guide names all that %s exports', (name) => {
  const [, section] = GUIDE.split(`## ${name}\n`);
  const exported = kitSource(name).text.match(/(?<=^export \w+ )\w+/gm)!;
  expect(exported.filter((it) => !section!.split('\n## ')[0]!.includes(`\`${it}`))).toEqual([]);
});

test("the guide's platformer plays", async () => {
  const [, page] = /```js\n([^]*?)```/.exec(GUIDE)!;
  const costumes = ['plank', 'coin'].map((it) => [`sprites/Main/costumes/${it}.svg`, square('#ffd43b')]);
  const { agent } = await kitGame(page!, Object.fromEntries(costumes));
  const jump = { key: 'space', when: 'Main.hero.x > 60', once: true };
  const condition = 'Main.coins >= 2 && Main.hero.onGround && camera.x > 200';
  expect((await agent('assert', { condition, hold: 'd', input: [jump], seconds: 5 })).text).toMatch(/^Passed/i);
});
