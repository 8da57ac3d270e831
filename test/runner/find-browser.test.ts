import { expect, test } from 'vitest';
import { findBrowser, type Computer } from '../../src/runner/browser/find.ts';
import { launchChromium } from '../../src/runner/browser/chromium.ts';

const computer = (platform: NodeJS.Platform, env: NodeJS.ProcessEnv, ...programs: string[]): Computer => ({
  platform,
  env,
  isProgram: (path) => programs.includes(path),
});

test.each<[NodeJS.Platform, NodeJS.ProcessEnv, string]>([
  ['linux', { PATH: '/bin:/home/ada/bin' }, '/home/ada/bin/chromium-browser'],
  ['linux', {}, '/opt/google/chrome/chrome'],
  ['darwin', {}, '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'],
  ['darwin', { HOME: '/Users/ada' }, '/Users/ada/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge'],
  ['win32', { PATH: 'C:\\Windows;D:\\Tools' }, 'D:\\Tools\\chrome.exe'],
  ['win32', { 'PROGRAMFILES(X86)': 'C:\\Apps' }, 'C:\\Apps\\Microsoft\\Edge\\Application\\msedge.exe'],
])('on %s with %j it finds %s', (platform, env, program) => {
  expect(findBrowser(undefined, computer(platform, env, program))).toBe(program);
});

test('the setting comes first, then PATH', () => {
  const linux = computer('linux', { PATH: '/mine' }, '/usr/bin/chromium', '/mine/google-chrome', '/chosen');
  expect(findBrowser('/chosen', linux)).toBe('/chosen');
  expect(findBrowser(undefined, linux)).toBe('/mine/google-chrome');
});

test('a wrong setting is an error even though there is a browser', () => {
  expect(() => findBrowser('/typo', computer('linux', {}, '/usr/bin/chromium'))).toThrow(/browserPath.*\/typo/);
});

test('a program in the working folder is not taken, and the error says what to do', () => {
  expect(() => findBrowser(undefined, computer('linux', { PATH: '.:' }, 'chromium'))).toThrow(/GANDI_BROWSER_PATH/);
});

test('a program that is no browser is named', async () => {
  await expect(launchChromium({ browserPath: process.execPath })).rejects.toMatchObject({
    code: 'E_NO_BROWSER',
    message: expect.stringContaining(`${process.execPath} did not start`),
  });
});
