import { expect, test } from 'vitest';
import { findApp } from '../../src/editor/devtools/apps.ts';
import { APPLES, under } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';
import { agentIn } from '../support/tools.ts';

test('a folder named editor is ./editor, and stays the open project', () => {
  const gandi = cli(tempFolder(under('editor', APPLES)));
  expect(gandi('inspect', 'editor').stderr).toMatch(/^E_NO_EDITOR/);
  gandi.json('open', './editor');
  expect(gandi.json('status').project.path).toBe('./editor');
});

test('a model cannot name the program to start', async () => {
  await expect(agentIn(tempFolder())('launch', { appPath: process.execPath })).rejects.toThrow('Only the user');
});

test('Gandi desktop is found where its Windows installer puts it, before TurboWarp', () => {
  const programs = ['C:\\Apps\\TurboWarp\\TurboWarp.exe', 'C:\\Me\\Programs\\Gandi\\Gandi.exe'];
  const env = { LOCALAPPDATA: 'C:\\Me', PROGRAMFILES: 'C:\\Apps' };
  const computer = { platform: 'win32' as const, env, isProgram: (path: string) => programs.includes(path) };
  expect(findApp(undefined, computer)).toBe(programs[1]);
  expect(() => findApp('E:\\Gandi.exe', computer)).toThrow('not a program');
});
