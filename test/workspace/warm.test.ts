import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { APPLES } from '../support/apples.ts';
import { contentsOf } from '../support/folders.ts';
import { gameAt, personIn, STORES, type Agent } from '../support/tools.ts';

const svg = APPLES['sprites/Apple/costumes/apple.svg'];
const target = fc.constantFrom('Basket', 'Apple', 'Bee');
const name = fc.constantFrom('score', 'speed', 'Bee', 'apple');
const call = (tool: string, input: Record<string, unknown>) =>
  fc.record(input).map((given) => [tool, { ...given }] as const);
const just = fc.constant;

const CALLS = fc.oneof(
  call('apply', {
    target,
    mode: just('append'),
    page: fc.constantFrom(
      'onFlag(() => { score += 1; showVariable(score); });',
      'onClick(() => { broadcast("ping"); goTo("Bee"); });',
      'onKey("a", () => { switchCostume("apple"); penDown(); });',
    ),
  }),
  call('sprite', { action: just('create'), name, svg: just(svg) }),
  call('sprite', { action: fc.constantFrom('rename', 'duplicate'), target, name }),
  call('sprite', { action: just('delete'), target }),
  call('costume', { target, name, svg: fc.constantFrom(svg, `${svg} `) }),
  call('costume', { action: just('delete'), target, name }),
  call('variable', { action: fc.constantFrom('create', 'delete'), name }),
  call('variable', { action: just('rename'), name, newName: name }),
  call('place', { target, x: fc.nat(2), layer: fc.constantFrom('front', 'back') }),
  call('undo', {}),
  call('undo', { turn: fc.integer({ min: 1, max: 4 }) }),
  call('restore', { turn: fc.integer({ min: 1, max: 4 }) }),
);

const answerOf = (reply: Promise<{ text: string }>) =>
  reply.then(
    ({ text }) => text,
    ({ code }) => code,
  );

describe.each(STORES)('in %s', (path) => {
  /** The model that a client holds, printed afresh. Where no file gives them, ids and positions may differ. */
  async function modelOf(client: Agent, folder: string) {
    await client('save', { from: path, path: 'packed.sb3' });
    await personIn(folder)('unpack', { path: 'packed.sb3', folder: 'printed' });
    return Object.entries(contentsOf(join(folder, 'printed'))).filter(([file]) => !file.endsWith('layout.json'));
  }

  test('two long-lived clients that take turns do what a new process for each call does', async () => {
    const steps = fc.array(fc.tuple(fc.nat(1), CALLS), { minLength: 12, maxLength: 12 });
    const property = fc.asyncProperty(steps, async (calls) => {
      const [warm, cold] = [await gameAt(path), await gameAt(path)];
      const clients = [personIn(warm.folder), personIn(warm.folder)];
      for (const [who, [tool, input]] of calls) {
        const expected = await answerOf(personIn(cold.folder)(tool, { path, ...input }));
        expect(expected).not.toBe('E_INTERNAL');
        expect(await answerOf(clients[who](tool, { path, ...input }))).toBe(expected);
        expect(contentsOf(warm.folder)).toEqual(contentsOf(cold.folder));
      }
      expect(await modelOf(clients[0], warm.folder)).toEqual(await modelOf(personIn(cold.folder), cold.folder));
    });
    await fc.assert(property, {
      seed: Number(process.env.SEED ?? 1),
      endOnFailure: true,
      numRuns: Number(process.env.RUNS ?? 10),
    });
  });
});
