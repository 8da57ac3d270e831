import fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import type { Project } from '../../src/project/model.ts';
import { FastHost, type InputEvent, type Recipe } from '../../src/runner/index.ts';
import { Progress } from '../../src/runner/progress.ts';
import { Session } from '../../src/runner/session.ts';
import { loadProject } from '../../src/vm/load.ts';
import { cameraOn } from '../../src/vm/picture.ts';
import { goOn, start } from '../runner/projects.ts';
import { gameOf, randomScripts } from './games.ts';

// This thread's VM is TurboWarp's as it comes. The host's worker runs the built code, with every short cut.
vi.mock('../../src/vm/idle.ts', () => ({ markWork() {}, noticeIdlePasses() {} }));
vi.mock('../../src/vm/script-cache.ts', () => ({ skipCompiling() {}, reuseScripts() {} }));
vi.mock('../../src/vm/trim.ts', () => ({
  keepThreadIds() {},
  keepSpritesQuick() {},
  dropEditorWork() {},
  dropUnusedHats() {},
}));
vi.mock('../../src/vm/words.ts', () => ({ compareWordsQuickly() {} }));

const host = new FastHost();
afterAll(() => host.close());

const picture = { format: 'png', monitors: true } as const;
const options = { includeClones: true, picture };
const FRAMES = 9;

async function playPlainly({ json, assets }: Project, { as = 'turbowarp', ...rest }: Recipe) {
  const recipe = { as, ...rest };
  const load: Parameters<typeof Session.open>[1] = (copy, world, as) => loadProject(copy, assets, world, as);
  const session = await Session.open(JSON.stringify(json), load, recipe, new Progress());
  const { camera, film } = cameraOn(session.loaded, picture);
  const { result } = await session.playOn(recipe, options, camera);
  return { result, picture: Buffer.from(film.finish()).toString('base64') };
}

async function play(project: Project, recipe: Recipe) {
  const played = await host.play(project, recipe, options);
  return { result: played.result, picture: Buffer.from(played.picture!).toString('base64') };
}

const frame = fc.nat(FRAMES - 1);
const input = fc
  .uniqueArray(frame, { maxLength: 4 })
  .map((frames): InputEvent[] => frames.toSorted().map((frame, index) => ({ frame, key: 'a', isDown: !(index % 2) })));
const ticks = fc.constantFrom(3, 12, 40);
const editor = fc.constantFrom('turbowarp', 'gandi');

test('skipping idle passes and reusing scripts never change a result', async () => {
  const property = fc.asyncProperty(randomScripts, input, ticks, editor, async (scripts, input, ticks, as) => {
    const project = gameOf(scripts);
    const recipe = { as, seed: 1, ticks, steps: [start(FRAMES, input)] };
    await host.play(project, { ...recipe, seed: 2 });
    expect(await play(project, recipe)).toEqual(await playPlainly(project, recipe));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([
  ['counts turns', 'counts(); counts();'],
  ['calls itself', 'recurses(6);'],
  ['calls itself in a reporter', 'if (depth(6) < 0) {}'],
  ['draws a random number', 'waitUntil(random(1, 99) == 1);'],
  ['moves less than a pixel', 'while (xPosition() < 3) { changeX(0.1); }'],
  ['starts a sound', 'while (true) { playSound("beep"); }'],
  ['changes an effect', 'while (true) { changeEffect("ghost", 1); }'],
])('a pass in which a hidden sprite only %s is not taken for idle', async (_, work) => {
  const project = gameOf(`onFlag(() => { ${work} ${work.startsWith('while (true)') ? '' : 'a = timer() + 1;'} });`);
  for (const ticks of [7, 40]) {
    const recipe = { seed: 1, ticks, steps: [start(FRAMES)] };
    expect(await play(project, recipe)).toEqual(await playPlainly(project, recipe));
  }
});

test('a comparison with a word comes out as in TurboWarp', async () => {
  // The Kelvin sign has k as its lower case, and the dotted I has two characters.
  const texts = ['kiwi', 'KiWi', 'kiw', 'kiwa', '\u212aiwi', 'k\u0130wi', 'ki\u0307wi', '', 'a"b\\', '$&', true, 7];
  const pairs = texts.flatMap((text) => texts.map((word) => [text, word].map((it) => JSON.stringify(it))));
  const scripts = pairs.map(
    ([text, word]) => `onFlag(() => { items.add(${text}); say(items.item(items.length) == ${word}); });`,
  );
  const [project, recipe] = [gameOf(scripts.join('\n')), { seed: 1, ticks: 3, steps: [start(1)] }];
  const played = await play(project, recipe);
  expect(played.result.said.slice(0, 7).join()).toBe('true,true,false,false,true,false,false');
  expect(played).toEqual(await playPlainly(project, recipe));
});

test('a run in pieces, with a picture after each, ends as one straight run does', async () => {
  const cuts = fc.uniqueArray(frame, { maxLength: 3 }).map((frames) => [...frames.toSorted(), FRAMES]);
  const property = fc.asyncProperty(randomScripts, input, ticks, cuts, async (scripts, input, ticks, ends) => {
    const project = gameOf(scripts);
    const steps = [start(0)];
    let pieced;
    for (const [index, end] of ends.entries()) {
      const from = ends[index - 1] ?? 0;
      const events = input.filter(({ frame }) => frame >= from && frame < end);
      steps.push(
        goOn(
          end - from,
          events.map((event) => ({ ...event, frame: event.frame - from })),
        ),
      );
      pieced = await play(project, { seed: 1, ticks, steps });
    }
    const straight = await play(project, { seed: 1, ticks, steps: [start(FRAMES, input)] });
    const lasting = ({ result: { targets, bubbles, running }, picture }: typeof straight) => ({
      targets,
      bubbles,
      running,
      picture,
    });
    expect(lasting(pieced!)).toEqual(lasting(straight));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each([
  'waitUntil(keyPressed("a"));',
  'while (true) { polls(); if (touching("Dog")) { a += 1; } }',
  'while (true) { a = 3; goTo("Dog"); hide(); goToLayer("front"); resetTimer(); }',
])('a frame of "%s" ends without spending a budget that would take years', async (polling) => {
  const recipe = { seed: 1, ticks: 1e15, steps: [start(FRAMES)] };
  const { result } = await host.play(gameOf(`onFlag(() => { ${polling} });`), recipe);
  expect(result).toMatchObject({ frames: FRAMES, running: [{ target: 'Cat' }], notes: [] });
});
