import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { APPLES, HOLD_RIGHT, NEVER_YIELDS, under } from '../support/apples.ts';
import { contentsOf, tempFolder } from '../support/folders.ts';
import { mcp } from '../support/gandi.ts';

test('an agent gets from an empty folder to a caught apple', async () => {
  const { call } = await mcp(tempFolder());
  await call('new', { empty: true });
  for (const [file, content] of Object.entries(APPLES)) await call('write', { file, content });
  expect((await call('verify')).text).toContain('0 errors');

  const { text, image } = await call('run', { frames: 2, includeClones: true });
  expect([image?.mimeType, image?.bytes.toString('latin1', 1, 4)]).toEqual(['image/png', 'PNG']);
  const appleX = Number(/Apple \(clone\): x (-?\d+)/.exec(text)![1]);
  const key = appleX > 0 ? 'right arrow' : 'left arrow';
  const input = [
    { frame: 0, key, isDown: true },
    { frame: Math.max(1, Math.round(Math.abs(appleX) / 8)), key, isDown: false },
  ];
  expect((await call('run', { frames: 60, input, greenFlag: false })).text).toContain('score = 1');

  await call('save', { path: 'apples.sb3' });
  expect((await call('run', { path: 'apples.sb3', frames: 10, input: HOLD_RIGHT })).text).toContain(
    'Basket: x 80, y -150',
  );
});

test('a script that never yields is stopped and named, and the server goes on serving', async () => {
  const { call, attempt } = await mcp(
    tempFolder({ ...under('stuck', { ...APPLES, 'sprites/Basket/main.js': NEVER_YIELDS }), ...under('fine', APPLES) }),
  );
  const stuck = await attempt('run', { path: 'stuck' });
  expect(stuck).toMatchObject({
    isError: true,
    text: expect.stringMatching(/^E_RUNNER_TIMEOUT[^]*sprites\/Basket\/main\.js:1: onFlag/),
  });
  expect((await call('run', { path: 'fine', frames: 10, input: HOLD_RIGHT })).text).toContain('x 80');
});

test('calls that are sent at once are answered in order', async () => {
  const { call } = await mcp(tempFolder(APPLES));
  const [, played] = await Promise.all([
    call('write', { file: 'sprites/Basket/main.js', content: 'onFlag(() => { setX(42); });' }),
    call('run'),
  ]);
  expect(played.text).toContain('Basket: x 42');
});

test('an unknown option is an error that names the nearest one', async () => {
  const { attempt } = await mcp(tempFolder(APPLES));
  expect(await attempt('run', { frame: 10 })).toMatchObject({
    isError: true,
    text: expect.stringMatching(/^E_USAGE.*"frames"/),
  });
});

test('a model cannot leave the working folder, by a path or by a link', async () => {
  const outside = tempFolder({ ...APPLES, 'secret.js': 'let secret = 1;' });
  const folder = tempFolder({ ...under('game', APPLES), ...under('linked', APPLES) });
  symlinkSync(outside, join(folder, 'door'), 'junction');
  symlinkSync(join(outside, 'made.png'), join(folder, 'dangling.png'));
  symlinkSync(join(outside, 'secret.js'), join(folder, 'linked/stage/secret.js'));
  const before = contentsOf(outside);
  const { attempt } = await mcp(folder);
  for (const [tool, input] of [
    ['open', { path: outside }],
    ['open', { path: 'door' }],
    ['read', { path: 'linked', file: 'stage/secret.js' }],
    ['save', { from: 'game', path: '../out.sb3' }],
    ['save', { from: 'game', path: 'door/out.sb3' }],
    ['screenshot', { path: 'game', savePath: 'dangling.png' }],
  ] as const) {
    expect((await attempt(tool, input)).text).toMatch(/^E_OUTSIDE_WORKSPACE/);
  }
  expect(contentsOf(outside)).toEqual(before);

  const allowed = await mcp(folder, { GANDI_ALLOW_OUTSIDE_WORKSPACE: 'true' });
  expect((await allowed.call('open', { path: outside })).text).toContain('2 sprites');
});

test('a long page comes in pieces that say where to read on', async () => {
  const page = `onFlag(() => {\n${'  changeX(1);\n'.repeat(3000)}});\n`;
  const { call } = await mcp(tempFolder({ ...APPLES, 'sprites/Basket/main.js': page }));
  let seen = 0;
  for (let line: number | undefined = 1; line;) {
    const { text } = await call('read', { file: 'sprites/Basket/main.js', line });
    expect(text.length).toBeLessThanOrEqual(20_000);
    seen += text.split('changeX').length - 1;
    line = Number(/Read on from line (\d+)/.exec(text)?.[1]);
  }
  expect(seen).toBe(3000);
});
