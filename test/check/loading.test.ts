import { expect, test, vi } from 'vitest';
import { APPLES, under } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { agentIn } from '../support/tools.ts';

const checker = vi.hoisted(() => ({ isLoaded: false }));
vi.mock('../../src/check/finding.ts', (original) => {
  checker.isLoaded = true;
  return original();
});

test('a run does not load the checker', async () => {
  const agent = agentIn(tempFolder(under('game', APPLES)));
  await agent('run', { path: 'game', frames: 1, screenshot: false });
  expect(checker.isLoaded).toBe(false);
  await agent('verify', { path: 'game' });
  expect(checker.isLoaded).toBe(true);
});
