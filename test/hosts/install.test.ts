import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { envFor } from '../support/gandi.ts';

const run = (cwd: string, program: string, ...words: string[]) =>
  execFileSync(program, words, { cwd, encoding: 'utf8', env: envFor(cwd), stdio: 'pipe' });

/** Packed in a clone, so that the build which other tests use stays as it is. */
function tarball(): string {
  const clone = tempFolder();
  run(clone, 'git', 'clone', '--quiet', process.cwd(), '.');
  run(clone, 'npm', 'ci', '--ignore-scripts', '--prefer-offline', '--no-audit');
  run(clone, 'npm', 'pack');
  return join(
    clone,
    readdirSync(clone).find((name) => name.endsWith('.tgz'))!,
  );
}

test.each([
  ['the tarball', tarball],
  ['a git URL', () => `git+${pathToFileURL(process.cwd())}#${run('.', 'git', 'rev-parse', 'HEAD').trim()}`],
])('installed from %s into an empty folder, gandi does the main job', { timeout: 600_000 }, (_source, address) => {
  const folder = tempFolder({ 'package.json': '{ "type": "module" }' });
  run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', address());
  const [modules, example] = [join(folder, 'node_modules'), 'node_modules/gandi-studio/examples/catch-the-apples'];
  const gandi = (...words: string[]) => run(folder, join(modules, '.bin', 'gandi'), ...words);

  gandi('pack', example, 'game.sb3');
  expect(
    gandi(
      'run',
      'game.sb3',
      '--frames',
      '10',
      '--input',
      '[{"frame":0,"key":"right arrow"}]',
      '--screenshot',
      'stage.png',
    ),
  ).toContain('x 80');
  expect(readFileSync(join(folder, 'stage.png'), 'latin1').slice(1, 4)).toBe('PNG');
  expect([gandi('guide'), gandi('game', 'agents')].join()).toMatch(/onFlag[^]*qa-lead/);
  const program = `import { openProject } from 'gandi-studio'; console.log((await openProject('game.sb3').run({ frames: 7 })).frames);`;
  expect(run(folder, process.execPath, '--input-type=module', '--eval', program)).toBe('7\n');

  const has = (path: string) => existsSync(join(modules, 'gandi-studio', path));
  const shipped = ['dist/index.d.ts', 'dist/THIRD-PARTY-NOTICES.txt', 'CHANGELOG.md', 'src/engines/godot/driver.gd'];
  expect([shipped.filter(has), ['src/index.ts', 'test', 'bench'].filter(has)]).toEqual([shipped, []]);
  const bytes = readdirSync(modules, { recursive: true }).reduce(
    (sum, path) => sum + statSync(join(modules, String(path))).size,
    0,
  );
  expect(bytes / 1e6).toBeLessThan(120);
  expect(readFileSync(join(folder, 'package-lock.json'), 'utf8').match(/"hasInstallScript"/g) ?? []).toEqual([]);
});
