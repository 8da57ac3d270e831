import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, it } from 'vitest';
import { measureCoverage, mergeCoverage } from '../../src/playtest/coverage/index.ts';
import { FastHost, type InputEvent } from '../../src/runner/index.ts';
import { storeAt, Workspace } from '../../src/workspace/workspace.ts';
import { recipe, start } from '../runner/projects.ts';
import { APPLES } from '../support/apples.ts';
import { CAT, folderOf, svg } from '../support/pages.ts';
import { gameAt, STORES } from '../support/tools.ts';

const host = new FastHost();
afterAll(() => host.close());

const catWith = (page: string) => ({ 'stage/main.js': 'let x = 0;', 'sprites/Cat/costumes/a.svg': svg(), [CAT]: page });

const FILES = catWith(`onFlag(() => {
  x = 1;
  if (keyPressed("a")) {
    x = 2;
    hop();
  } else {
    x = 3;
  }
  while (!(x > 4)) {
    x += 1;
  }
  waitUntil(x == 9);
  say("late");
});

onClick(() => {
  hide();
});

function hop() {
  changeY(1);
}
`);
const HOLD_A = [{ frame: 0, key: 'a', isDown: true }];

async function covered(files: Record<string, string>, ...inputs: InputEvent[][]) {
  const snapshot = folderOf(files);
  const runs = inputs.map((input) => host.play(snapshot.project, recipe(start(3, input)), { coverage: true }));
  return measureCoverage(snapshot, mergeCoverage((await Promise.all(runs)).map(({ coverage }) => coverage!)));
}

describe('coverage', () => {
  it("counts statements, branches and scripts through TurboWarp's compiler", async () => {
    expect(await covered(FILES, [])).toEqual({
      scripts: { covered: 1, total: 3 },
      statements: { covered: 6, total: 11 },
      branches: { covered: 4, total: 6 },
      unreached: [
        { file: CAT, from: 4, to: 5 },
        { file: CAT, from: 13, to: 21 },
      ],
      oneWay: [
        { file: CAT, line: 3, always: false },
        { file: CAT, line: 12, always: false },
      ],
    });
  });

  it('adds up over runs', async () => {
    expect(await covered(FILES, [], HOLD_A)).toMatchObject({
      statements: { covered: 9 },
      branches: { covered: 5 },
      unreached: [{ from: 13, to: 17 }],
    });
  });

  it("credits a clone's work to its sprite", async () => {
    const page = 'onFlag(() => { createClone("myself"); });\nonClone(() => { deleteClone(); });';
    expect((await covered(catWith(page), [])).statements).toEqual({ covered: 2, total: 2 });
  });

  it.each([1, 2, 3])('changes no frame of a run with seed %i', async (seed) => {
    const platformer = (await new Workspace(storeAt('examples/platformer', () => {}, host.convertSb2)).load()).snapshot;
    const input = JSON.parse(readFileSync('examples/platformer/win.json', 'utf8')) as InputEvent[];
    for (const { project } of [folderOf(APPLES), platformer]) {
      const run = { ...recipe(start(200, input)), seed };
      const { coverage, ...watched } = await host.play(project, run, { digests: true, coverage: true });
      expect(coverage!.length).toBeGreaterThan(10);
      expect(watched).toEqual(await host.play(project, run, { digests: true }));
    }
  });

  it.each(STORES)('is shown by run as lines of %s, for the whole of a continued run', async (path) => {
    const { agent } = await gameAt(path, FILES);
    await agent('run', { frames: 2, input: HOLD_A, screenshot: false });
    const { text } = await agent('run', { frames: 1, greenFlag: false, coverage: true, screenshot: false });
    expect(text).toContain('Coverage: 8 of 11 statements (72%), 4 of 6 branches (66%), 2 of 3 scripts (66%).');
    expect(text).toMatch(/Lines never reached:\n {2}sprites\/Cat\/main\.js: \d+, \d+-\d+\n/);
  });
});
