import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import type { Page } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { GandiError } from '../../src/base/errors.ts';
import { editorsOf, errorsOf } from '../../src/workspace/findings.ts';
import { DAMAGE, HARMLESS, junkAt, type Effect } from '../check/damage.ts';
import { sb3With, snapshotWith, type Damage } from '../check/small-project.ts';
import { startScratchEditor } from './support/scratch-editor.ts';

const FROZEN_AFTER_MS = 20_000;

const editor = await startScratchEditor();
afterAll(editor.close);

let tab: Page | undefined;
let loads = 0;

/** The editor looks for a missing asset on Scratch's servers, so such requests are dropped in the page. */
async function newTab(): Promise<Page> {
  const page = await editor.open(sb3With(() => {}));
  await page.route(
    ({ hostname }) => hostname !== '127.0.0.1',
    (route) => route.abort(),
  );
  return page;
}

/** A script that failed to load leaves its ids taken, so each load gets ids of its own. */
const withFreshIds =
  (damage: Damage): Damage =>
  (parts) => {
    damage(parts);
    const { cat } = parts;
    const fresh = (id: unknown) => (typeof id === 'string' && id && id in cat.blocks ? `${id}${loads}` : id);
    for (const stored of Object.values(cat.blocks)) {
      if (Array.isArray(stored)) continue;
      const inputs = Object.entries(stored.inputs!).map(([name, input]) => [name, input.map(fresh)]);
      Object.assign(stored, {
        next: fresh(stored.next),
        parent: fresh(stored.parent),
        inputs: Object.fromEntries(inputs),
      });
    }
    cat.blocks = Object.fromEntries(Object.entries(cat.blocks).map(([id, stored]) => [fresh(id), stored]));
  };

async function effectOf(damage: Damage): Promise<Effect> {
  loads++;
  const page = (tab ??= await newTab());
  const effect = page.evaluate<Effect>(`(async () => {
    const sb3 = Uint8Array.fromBase64('${Buffer.from(sb3With(withFreshIds(damage))).toString('base64')}');
    if (!(await vm.loadProject(sb3.buffer).then(() => true, () => false))) return 'is refused';
    await new Promise((done) => setTimeout(done, 200));
    const cat = vm.runtime.targets[1];
    const shown = [...document.querySelectorAll('[data-id]')].map((element) => element.dataset.id);
    if (Object.values(cat.blocks._blocks).some(({ id, shadow }) => !shadow && !(id && shown.includes(id)))) return 'loses blocks';
    if ([...cat.getCostumes(), ...cat.getSounds()].some(({ broken }) => broken)) return 'loses an asset';
    try {
      vm.greenFlag();
      vm.runtime._step();
      return 'survives';
    } catch {
      return 'throws in play';
    } finally {
      vm.stopAll();
    }
  })()`);
  const result = await Promise.race([effect, sleep(FROZEN_AFTER_MS, 'freezes' as const, { ref: false })]);
  if (result === 'freezes') await page.close().then(() => (tab = undefined));
  return result;
}

test.each(HARMLESS)('the Scratch editor opens and plays a project with %s', async (_name, damage) => {
  expect(await effectOf(damage)).toBe('survives');
});

test('the Scratch editor hides a variable that stands as a condition, as the warning says', async () => {
  const variable = { opcode: 'data_variable', fields: { VARIABLE: ['score', 'scoreId'] } };
  expect(await effectOf(({ blocks }) => Object.assign(blocks.not, variable))).toBe('loses blocks');
});

test.each(DAMAGE)('in the Scratch editor, a project with %s (%s) %s', async (_name, _rule, effect, damage) => {
  expect(await effectOf(damage)).toBe(effect);
});

test("whatever Scratch's validator refuses is an error for Scratch", async () => {
  const parse = createRequire(import.meta.url)('scratch-parser') as (
    sb3: Buffer,
    isSprite: false,
    done: (fault: unknown) => void,
  ) => void;
  let refused = 0;
  const property = fc.asyncProperty(fc.nat(9999), fc.nat(999), async (place, junk) => {
    const damage = junkAt(place, junk);
    if (!(await new Promise((done) => parse(Buffer.from(sb3With(damage)), false, done)))) return;
    refused++;
    try {
      const snapshot = snapshotWith(damage);
      expect(await errorsOf(snapshot, 'scratch')).not.toEqual([]);
      // What only TurboWarp loads is no error in a project for it, but then Scratch is not named.
      if ((await errorsOf(snapshot)).length === 0) expect(await editorsOf(snapshot)).not.toContain('scratch');
    } catch (error) {
      if (!(error instanceof GandiError)) throw error;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(refused).toBeGreaterThan(300);
});
