import { expect, test } from 'vitest';
import { extensionsAmong, isThirdParty } from '../../src/blocks/prefixes.ts';

test('core blocks and shadows need no extension', () => {
  expect(extensionsAmong(['motion_setx', 'math_number', 'text', 'pen_clear', 'pen_stamp'])).toEqual(['pen']);
});

test("an extension named like one of the palette's categories is third-party", () => {
  expect(['lists', 'custom', 'events', 'pen', 'ccw'].filter(isThirdParty)).toEqual(['lists', 'custom', 'events']);
});
