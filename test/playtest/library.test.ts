import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { openProject } from '../../src/index.ts';
import { APPLES, under, WIDE_BASKET } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { COMMAND, envFor } from '../support/gandi.ts';

const blocksIn = (page: string, language: string) =>
  [...readFileSync(`docs/${page}.md`, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(
    ([, code]) => code!,
  );

it("runs the manual's scenarios and its JavaScript tests, through the built package", () => {
  const folder = tempFolder({
    ...under('game', { ...APPLES, 'tests/apples.yaml': blocksIn('testing', 'yaml')[0]! }),
    'game.test.mjs': blocksIn('testing', 'js')[0]!,
  });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules/gandi-studio'), 'junction');
  const { stdout } = spawnSync(process.execPath, ['--test', '--test-reporter=tap', 'game.test.mjs'], {
    cwd: folder,
    env: envFor(folder),
    encoding: 'utf8',
  });
  expect(stdout).toMatch(/# pass 3\n# fail 0/);
});

it("passes the manual's assertions", () => {
  const folder = tempFolder(under('game', { ...APPLES, ...WIDE_BASKET }));
  const script = `set -e\ngandi() { "$NODE" "$COMMAND" "$@"; }\n${blocksIn('assertions', 'sh').join('')}`;
  const env = envFor(folder, { NODE: process.execPath, COMMAND });
  expect(execFileSync('bash', ['-c', script], { cwd: folder, env, encoding: 'utf8' }).match(/^Passed/gm)).toHaveLength(
    3,
  );
});

it('edits a project, copies it and takes the edit back', async () => {
  const folder = tempFolder();
  const game = openProject(join(folder, 'game'));
  await game.new({ template: 'catch' });
  await game.write({ file: 'sprites/Basket/main.js', content: 'onFlag(() => { setX(42); });' });
  await game.save({ path: join(folder, 'copy.sb3') });
  await game.undo();
  await expect(game.assert('Basket.x == 42')).rejects.toMatchObject({ code: 'E_VERIFICATION_FAILED' });
  expect((await openProject(join(folder, 'copy.sb3')).assert('Basket.x == 42')).passed).toBe(true);
});

it('rejects when a check fails, with the result', async () => {
  await expect(openProject(tempFolder(APPLES)).assert('score == 9')).rejects.toMatchObject({
    code: 'E_VERIFICATION_FAILED',
    message: expect.stringContaining('score is 0'),
    details: { passed: false, frame: 30 },
  });
});

it.each([
  ['continue', /Write greenFlag: false\.$/],
  ['always', /Write when: "always"\.$/],
  ['qqqqqqqq', /Choose from "path", .*"deadline"\.$/],
])('says what to write for the option %s, with no shell command', async (option, advice) => {
  await expect(openProject(tempFolder(APPLES)).assert('true', { [option]: true })).rejects.toThrow(advice);
});

it('has types that need no other package, and that catch mistakes', () => {
  const folder = tempFolder({
    'use.ts': `import { openProject, type Project } from './index';
      const game: Project = openProject('game');
      export async function use(): Promise<[number, boolean, string[]]> {
        const { targets } = await game.run({ frames: 1, hold: ['a'], setup: { score: 1 }, input: [{ key: 'a', while: 'true' }] });
        const { scenarios = [] } = await game.test({ seeds: 2 });
        return [targets[0].x, (await game.assert('true', { when: 'always' })).passed, scenarios.map(({ name }) => name)];
      }
      game.run({ farmes: 1 });
      game.assert('true', { when: 'soon' });
      game.run().then(({ frames }) => frames.length);
      game.write({ file: 'stage/main.js' });
      game.write({ file: 'stage/main.js', content: '' }).then(({ text }) => text.length);`,
  });
  execFileSync(process.execPath, ['scripts/types.js', join(folder, 'index.d.ts')]);
  const program = ts.createProgram([join(folder, 'use.ts')], { strict: true, types: [], lib: ['lib.es2023.d.ts'] });
  const places = ts
    .getPreEmitDiagnostics(program)
    .map(({ file, start }) => file!.getLineAndCharacterOfPosition(start!).line + 1);
  expect(places).toEqual([8, 9, 10, 11]);
}, 180_000);
