import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { commandName } from '../../src/tools/core/tool.ts';
import { TOOLS } from '../../src/tools/index.ts';
import { tempFolder } from '../support/folders.ts';
import { cli, COMMAND, envFor } from '../support/gandi.ts';
import { agentIn } from '../support/tools.ts';

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const FILE_HEADER = /^(?:\/\/|<!--|#) ((?:stage|sprites|lib|tests)\/\S+\.\w+)(?: -->)?\n/;

const blocksOf = (page: string) =>
  [...readFileSync(page, 'utf8').matchAll(/^```(\w+)\n([^]*?)^```/gm)].map(([, language, code]) => ({
    language,
    code: code!,
  }));

const fileIn = (code: string) => {
  const [header, file] = FILE_HEADER.exec(code) ?? [];
  return file ? [{ file, content: code.slice(header!.length) }] : [];
};

test('the start guide works as written, and each command prints what its comment says', () => {
  const folder = tempFolder();
  for (const { language, code } of blocksOf('docs/start.md')) {
    for (const { file, content } of fileIn(code)) cli(folder, { stdin: content }).json('write', file);
    for (const line of language === 'sh' ? code.trim().split('\n') : []) {
      const shell = `gandi() { "$NODE" "$COMMAND" "$@"; }\n${line}`;
      const env = envFor(folder, { NODE: process.execPath, COMMAND });
      expect(execFileSync('bash', ['-c', shell], { cwd: folder, env, encoding: 'utf8' })).toContain(
        line.split(' # ')[1] ?? '',
      );
    }
  }
  expect(cli(folder).json('check', 'apples.sb3')).toMatchObject({ errors: [], warnings: [] });
});

test("the variables guide's pages compile and play", async () => {
  const agent = agentIn(tempFolder());
  await agent('new', { sprite: 'Cat' });
  await agent('patch', { edits: blocksOf('docs/variables.md').flatMap(({ code }) => fileIn(code)) });
  expect((await agent('run', { input: [{ frame: 1, x: 0, y: 0, click: true }] })).said).toEqual(['Hello, Sam']);
});

test("the pages guide's game compiles and plays", async () => {
  const agent = agentIn(tempFolder());
  await agent('new', { sprite: 'Cat' });
  await agent('patch', { edits: blocksOf('docs/pages.md').flatMap(({ code }) => fileIn(code)) });
  expect((await agent('run', { hold: 'space', frames: 10 })).said).toEqual(['All gone']);
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|#)([^)#\s]+)/g)].map(([, link]) => link!);
  expect(links.filter((link) => !existsSync(join(dirname(page), link)))).toEqual([]);
});

test('the manual lists every command, and the README every page', () => {
  const table = readFileSync('docs/tools.md', 'utf8');
  expect(
    TOOLS.filter(({ ofStudio }) => !ofStudio)
      .map(commandName)
      .filter((name) => !new RegExp(`^\\| \`${name}\\b`, 'm').test(table)),
  ).toEqual([]);
  expect(PAGES.slice(1).filter((page) => !readFileSync('README.md', 'utf8').includes(`(${page})`))).toEqual([]);
});
