import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { APPLES } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { COMMAND, envFor, mcp } from '../support/gandi.ts';
import { agentIn, gameAt, STORES } from '../support/tools.ts';

const WRITERS = 8;
const EDITS = Number(process.env.EDITS_PER_WRITER ?? 15);

/** Loaded before the command, this kills it outright just before its Nth change to the disk. */
const KILL_SWITCH = `const fs = require('node:fs');
let left = Number(process.env.KILL_AT);
for (const name of ['writeFileSync', 'writeSync', 'renameSync', 'rmSync']) {
  const real = fs[name];
  fs[name] = (...args) => (--left === 0 && process.kill(process.pid, 'SIGKILL'), real(...args));
}
require('node:module').syncBuiltinESMExports();`;

describe.each(STORES)('in %s', (path) => {
  test('eight processes that edit one page at once lose no edit', { timeout: 600_000 }, async () => {
    const { folder, agent } = await gameAt(path, {
      ...APPLES,
      'stage/main.js': 'let score = 0;\nonFlag(() => {\n  say("end");\n});\n',
    });
    const write = async (writer: number) => {
      const { call } = await mcp(folder);
      for (let edit = 0; edit < EDITS; edit++) {
        await call('patch', {
          path,
          edits: [{ file: 'stage/main.js', old: 'say("end");', new: `score += ${writer * 1000 + edit}; say("end");` }],
        });
      }
    };
    await Promise.all(Array.from({ length: WRITERS }, (_, writer) => write(writer)));
    const { content } = await agent('read', { file: 'stage/main.js' });
    expect(new Set(content.match(/score \+= \d+/g)).size).toBe(WRITERS * EDITS);
  });

  test(
    'a process killed at any step of a write leaves the project as it was or as it was meant to be',
    { timeout: 180_000 },
    async () => {
      const hook = join(tempFolder({ 'kill.cjs': KILL_SWITCH }), 'kill.cjs');
      const edits = [
        { file: 'stage/main.js', old: 'let score = 0', new: 'let score = 777' },
        { file: 'sprites/Basket/main.js', old: 'changeX(8)', new: 'changeX(777)' },
        { file: 'sprites/Bee/main.js', content: 'onFlag(() => { say(777); });' },
      ];
      const outcomes = new Set<number>();
      for (let step = 1, killed = true; killed; step++) {
        const { folder } = await gameAt(path);
        const { status, stderr } = spawnSync(
          process.execPath,
          ['-r', hook, COMMAND, 'patch', path, JSON.stringify(edits)],
          {
            cwd: folder,
            encoding: 'utf8',
            env: envFor(folder, { KILL_AT: String(step) }),
          },
        );
        expect(stderr).toBe('');
        killed = status !== 0;
        // A dead process's lock lapses by itself, after longer than a test should wait.
        rmSync(join(folder, path === 'game' ? 'game/.gandi' : '.gandi/files/game.sb3', 'lock'), {
          recursive: true,
          force: true,
        });
        const agent = agentIn(folder);
        expect((await agent('verify', { path })).errors).toEqual([]);
        const { total } = await agent('search', { path, text: '777' });
        if (killed) outcomes.add(total);
        else expect(total).toBe(3);
      }
      expect([...outcomes].sort()).toEqual([0, 3]);
    },
  );
});
