import { expect, test } from 'vitest';
import { gameAt, STORES } from '../support/tools.ts';

const FILES = {
  'stage/main.js': 'let score = 0;\nonFlag(() => {\n  score += 1;\n  wait(9);\n  score = 0;\n});\n',
  'sprites/Stage/main.js': 'onFlag(() => {\n  setX(7);\n});\n',
};

test.each(STORES)(
  'in %s, the stage and a sprite named Stage each have their own name, folder and lines',
  async (path) => {
    const { agent } = await gameAt(path, FILES);
    expect((await agent('inspect')).targets).toMatchObject([
      { name: '_stage_', folder: 'stage', scripts: [{ file: 'stage/main.js' }] },
      { name: 'Stage', folder: 'sprites/Stage', scripts: [{ file: 'sprites/Stage/main.js' }] },
    ]);
    for (const [target, folder] of Object.entries({ Stage: 'sprites/Stage', stage: 'stage', _stage_: 'stage' }))
      expect((await agent('inspect', { target })).targets).toMatchObject([{ folder }]);
    await agent('sprite', { action: 'select', target: 'stage' });
    expect((await agent('apply', { mode: 'append', page: 'onFlag(() => { wait(1); });' })).changed).toContain(
      'stage/main.js',
    );
  },
);

test('runs, conditions, traces and coverage tell the two apart', async () => {
  const expected = ['Stage.x == 7', 'sprite("Stage").x == 7', '_stage_.score == 1', 'Stage.running == 0'];
  const scenarios = [{ name: 'starts', frames: 2, expect: expected }];
  const { agent } = await gameAt('game', { ...FILES, 'tests/a.yaml': JSON.stringify({ version: 2, scenarios }) });
  await agent('run', { frames: 2, screenshot: false });
  expect(await agent('observe', { target: 'stage' })).toMatchObject({
    targets: [{ variables: { score: '1' } }],
    running: [{ target: '_stage_', file: 'stage/main.js', line: 2 }],
  });
  expect(await agent('observe', { target: 'Stage' })).toMatchObject({ targets: [{ x: 7 }], running: [] });
  expect((await agent('trace', { frames: 2, changes: ['score'] })).text).toContain('stage/main.js:3');
  expect(await agent('test', { coverage: true })).toMatchObject({
    passed: true,
    coverage: { unreached: [{ file: 'stage/main.js', from: 5, to: 5 }] },
  });
});

test('a timeout names the line of the stage', async () => {
  const stuck =
    'let n = 0;\nonFlag(() => { spin(); });\nfunction spin() { "without screen refresh"; while (true) n += 1; }\n';
  const { agent } = await gameAt('game', { ...FILES, 'stage/main.js': stuck });
  await expect(agent('run', { frames: 2, deadline: 2 })).rejects.toThrow('stage/main.js:2');
});
