import { expect, test } from 'vitest';
import { APPLES, under } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';

test('both runners trace the same values and changes', () => {
  const gandi = cli(tempFolder(under('game', APPLES)));
  const words = ['--frames', 130, '--watch', 'Basket.touching(Apple)', '--changes', 'score', '--changes', 'Apple.y'];
  const [fast, browser] = ['fast', 'browser'].map((runner) =>
    gandi.json('trace', 'game', '--runner', runner, ...words),
  );
  expect(fast.changes.total).toBeGreaterThan(100);
  expect(browser).toEqual({ ...fast, runner: 'browser' });
});
