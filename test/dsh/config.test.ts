import { afterEach, expect, test, vi } from 'vitest';
import { checked, settingsOf, sheetOf, switchesOf } from '../../src/dsh/config.ts';
import { tempFolder } from '../support/folders.ts';

afterEach(() => void vi.unstubAllEnvs());

const withFile = (settings: object) =>
  vi.stubEnv('GANDI_CONFIG_DIR', tempFolder({ 'settings.json': JSON.stringify(settings) }));

test('a variable comes first, then DSH, then the file, then the default', () => {
  withFile({ leaseIdleMs: 1, launchTimeoutMs: 1, maxTextChars: 1000 });
  vi.stubEnv('GANDI_LEASE_IDLE_MS', '3');
  expect(settingsOf(checked({ leaseIdleMs: 2, launchTimeoutMs: 2, maxTextChars: null }))).toMatchObject({
    leaseIdleMs: 3,
    launchTimeoutMs: 2,
    maxTextChars: 1000,
    reviewMode: 'lean',
  });
});

test('a row with no config has both halves and the skill, and no prompt', () => {
  vi.stubEnv('DSH_TUI_DEBUG', '');
  expect(switchesOf(checked(undefined))).toEqual({
    enableScratch: true,
    enableStudio: true,
    registerSkill: true,
    enableSystemPrompt: false,
    debug: false,
  });
});

test.each([
  ['1', true],
  ['render', true],
  ['0', false],
])('DSH_TUI_DEBUG=%s sets debug to %s', (value, debug) => {
  vi.stubEnv('DSH_TUI_DEBUG', value);
  expect(switchesOf({ debug: !debug }).debug).toBe(debug);
});

test.each([
  [{ port: 70_000 }, 'port is not valid'],
  [{ verify: { maxRepairRounds: -1 } }, 'verify.maxRepairRounds is not valid'],
  [{ registerSkills: true }, '"registerSkill"'],
  ['lean', 'must be a table'],
])('%j is refused', (config, fault) => {
  expect(() => checked(config)).toThrow(fault);
});

test('the settings page is told each default, and what the file makes of it', () => {
  withFile({ maxTextChars: 5000 });
  expect(sheetOf({}).fields).toContainEqual({
    key: 'maxTextChars',
    usual: 20_000,
    otherwise: 5000,
    variable: 'GANDI_MAX_TEXT_CHARS',
    overruled: false,
  });
});
