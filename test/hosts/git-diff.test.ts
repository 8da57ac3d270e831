import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { APPLES, under } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { cli, COMMAND, envFor } from '../support/gandi.ts';

const PAGE = 'sprites/Basket/main.js';

test('git shows added, changed, damaged and deleted .sb3 files through diff', () => {
  const faster = { ...APPLES, [PAGE]: APPLES[PAGE].replace('changeX(8)', 'changeX(12)') };
  const folder = tempFolder({ ...under('old', APPLES), ...under('new', faster) });
  const driver = `diff.sb3.command="${process.execPath}" "${COMMAND}" diff`.replaceAll('\\', '/');
  const git = (...words: string[]) => {
    const done = spawnSync('git', ['-c', driver, ...words], { cwd: folder, env: envFor(folder), encoding: 'utf8' });
    expect(done.status, done.stderr).toBe(0);
    return done.stdout;
  };
  const file = 'my game.sb3';
  writeFileSync(join(folder, '.gitattributes'), '*.sb3 diff=sb3\n');
  git('init');
  cli(folder).json('pack', 'old', file);
  git('add', file);
  expect(git('diff', '--cached')).toMatch(
    /^gandi diff "my game.sb3"\n[^]*sprite "Apple" was added[^]*\n\+.*changeX\(8\)/,
  );
  cli(folder).json('pack', 'new', file);
  expect(git('diff')).toMatch(/^-.*changeX\(8\);\n\+.*changeX\(12\);/m);
  writeFileSync(join(folder, file), 'not an archive');
  expect(git('diff')).toContain('It cannot be compared');
  rmSync(join(folder, file));
  expect(git('diff')).toContain('The sprite "Apple" was removed.');
});
