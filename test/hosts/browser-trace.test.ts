import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';

test('both runners trace the same values and changes', () => {
  const gandi = cli(tempFolder());
  const words = ['--frames', 130, '--watch', 'Basket.touching(Apple)', '--changes', 'score', '--changes', 'Apple.y'];
  const [fast, browser] = ['fast', 'browser'].map((runner) =>
    gandi.json('trace', resolve('examples/catch-the-apples'), '--runner', runner, ...words),
  );
  expect(fast.changes.total).toBeGreaterThan(100);
  expect(browser).toEqual({ ...fast, runner: 'browser' });
});
