import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadImage } from '@napi-rs/canvas';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Project } from '../../src/project/model.ts';
import { writeSb3 } from '../../src/project/sb3.ts';
import { BrowserHost } from '../../src/runner/browser/browser-host.ts';
import * as b from '../runner/projects.ts';
import { block, forever, game, onFlag } from '../runner/projects.ts';
import { tempFolder } from '../support/folders.ts';
import { cli, COMMAND, envFor, mcp, targetIn } from '../support/gandi.ts';

const walker = game([onFlag(forever(b.changeX(1)))]);

function folderWith(project: Project): string {
  const folder = tempFolder();
  writeFileSync(join(folder, 'game.sb3'), writeSb3(project));
  return folder;
}

/** A browser keeps its profile in the temporary folder, and so has that folder in its command line. */
function watchLeftovers() {
  const TMPDIR = tempFolder();
  // Under root, the browser is another user's.
  chmodSync(TMPDIR, 0o755);
  const processes = () =>
    execFileSync('ps', ['-A', '-ww', '-o', 'pid,args'], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.includes(TMPDIR));
  // The command's own cache of compiled code is meant to last.
  const folders = () => readdirSync(TMPDIR).filter((name) => !name.startsWith('gandi-studio-cache'));
  return {
    env: { TMPDIR },
    processes,
    started: () => expect.poll(() => processes().join(), { timeout: 60_000 }).toContain('--type=renderer'),
    gone: () => expect.poll(() => [...processes(), ...folders()], { timeout: 20_000 }).toEqual([]),
  };
}

test('a paused run stays on its runner, and a command leaves nothing behind', async () => {
  const { env, gone } = watchLeftovers();
  const folder = folderWith(walker);
  const gandi = cli(folder, { env });
  gandi.json('run', 'game.sb3', '--runner', 'browser', '--frames', 5);
  const continued = gandi.json('run', 'game.sb3', '--continue', '--frames', 5);
  expect([continued.runner, targetIn(continued, 'Box').x]).toEqual(['browser', 10]);
  expect(gandi('run', 'game.sb3', '--continue', '--runner', 'fast').stderr).toContain('has runner browser');
  await gone();
  const withNoBrowser = cli(folder, { env: { GANDI_BROWSER_PATH: join(folder, 'none') } });
  for (const command of ['observe', 'view'])
    expect(withNoBrowser(command, 'game.sb3').stderr).toContain('E_NO_BROWSER');
});

describe('no process or temporary folder is left', () => {
  test('by an MCP server, which uses one browser until it ends', async () => {
    const { env, processes, gone } = watchLeftovers();
    const { client, call } = await mcp(folderWith(walker), env);
    const mainProcess = () => processes().find((line) => line.includes('--remote-debugging-pipe'));
    expect((await call('run', { path: 'game.sb3', runner: 'browser' })).image?.mimeType).toBe('image/png');
    const first = mainProcess();
    await call('run', { path: 'game.sb3', runner: 'browser', seed: 2 });
    expect(first).toBeDefined();
    expect(mainProcess()).toBe(first);
    // The client's own close() would kill a server that takes a few seconds on a busy machine.
    client.transport._process.stdin.end();
    await gone();
  });

  test('by a script that never yields', async () => {
    const { env, gone } = watchLeftovers();
    const spinner = game([onFlag(b.call('spin')), b.defineWithoutRefresh('spin', forever(b.change('n', 1)))]);
    const { stderr } = cli(folderWith(spinner), { env })('run', 'game.sb3', '--runner', 'browser');
    expect(stderr).toMatch(/E_RUNNER_TIMEOUT.*\n.*Box.*onFlag/);
    await gone();
  });

  test('by a command that is told to end', async () => {
    const { env, started, gone } = watchLeftovers();
    const cwd = folderWith(game([onFlag(forever(b.change('n', 1)))]));
    const words = ['run', 'game.sb3', '--runner', 'browser', '--seconds', '3000', '--ticks', '100000'];
    const command = spawn(process.execPath, [COMMAND, ...words], { cwd, env: envFor(cwd, env) });
    await started();
    command.kill('SIGTERM');
    expect((await once(command, 'exit'))[0]).not.toBe(0);
    await gone();
  });

  test('by a runner that is idle', async () => {
    const { env, processes, gone } = watchLeftovers();
    vi.stubEnv('TMPDIR', env.TMPDIR);
    onTestFinished(() => void vi.unstubAllEnvs());
    await new BrowserHost({}, 1000).play(walker, b.recipe());
    expect(processes()).not.toEqual([]);
    await gone();
  });
});

describe('compare', () => {
  test('passes a game that plays alike, and saves both pictures', async () => {
    const folder = folderWith(walker);
    const compared = cli(folder).json('compare', 'game.sb3', '--output', 'both.png');
    expect(compared).toMatchObject({ same: true, frames: 30, differences: [], unlikePixels: 0 });
    expect((await loadImage(join(folder, 'both.png'))).width).toBeGreaterThanOrEqual(2 * 480);
  });

  test('names the first frame, clone and value that differ, even if they agree again by the end', () => {
    // The fast runner draws these letters in a narrower font than the project's own, so they do not reach the edge.
    const atEdge = b.when(b.touching('_edge_'), b.set('hit', 1));
    const probe = [b.repeat(3, b.changeX(0)), block('motion_setx', { X: 200 }), atEdge, b.wait(0.1), b.set('hit', 0)];
    const { json, assets } = game([onFlag(b.cloneMyself), [block('control_start_as_clone'), ...probe]], {
      sprite: { variables: { hit: ['hit', 0] } },
    });
    const letters = `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="40" viewBox="0 0 200 40">
      <text y="30" font-size="24" font-family="Wide">iiiiiiiii</text></svg>`;
    const files = new Map(assets)
      .set('square.svg', () => Buffer.from(letters))
      .set('wide.ttf', () => readFileSync('node_modules/scratch-render-fonts/src/Knewave.ttf'));
    const customFonts = [{ system: false, family: 'Wide', fallback: 'Sans Serif', md5ext: 'wide.ttf' }];
    const gandi = cli(folderWith({ json: { ...json, customFonts }, assets: files }));
    const { status, stdout, stderr } = gandi('compare', 'game.sb3');
    expect(stdout).toContain(
      'first differ after 4 frames:\n  Box (clone 1): the variable "hit" is 0 on fast and 1 on browser',
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining('E_VERIFICATION_FAILED')]);
  });
});
