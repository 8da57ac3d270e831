import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import type { GandiError } from '../../src/base/errors.ts';
import { APPLES } from '../support/apples.ts';
import { gameAt } from '../support/tools.ts';

const SETTINGS = { seed: 20_240_607, numRuns: 300 };

const STAGE = `// Notes

let score = 0;
let items = [1];
onMessage("go", () => { showVariable(score); broadcast("go"); penClear(); }); // Why
`.replace('penClear()', 'block("pen_clear", {})');

/** A sound archive, and a way to put a damaged one before each tool. */
async function rig() {
  const { agent, folder } = await gameAt('game.sb3', { ...APPLES, 'stage/main.js': STAGE });
  let count = 0;
  async function expectClearAnswers(bytes: Uint8Array) {
    const path = `${++count}.sb3`;
    writeFileSync(join(folder, path), bytes);
    const calls = [
      ['inspect'],
      ['inspect', { format: 'xml' }],
      ['verify'],
      ['unpack', { folder: `out${count}` }],
    ] as const;
    for (const [tool, options] of calls) {
      const error = await agent(tool, { path, ...options }).then(
        () => undefined,
        (thrown: GandiError) => thrown,
      );
      expect(error?.code, String(error?.details?.stack)).not.toBe('E_INTERNAL');
    }
  }
  return { archive: readFileSync(join(folder, 'game.sb3')), expectClearAnswers };
}

test('an archive with damaged bytes gets a clear answer', { timeout: 120_000 }, async () => {
  const { archive, expectClearAnswers } = await rig();
  const flips = fc.array(fc.tuple(fc.nat(archive.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(flips, fc.option(fc.nat(archive.length), { freq: 2, nil: undefined }), (changes, end) =>
      expectClearAnswers(
        changes.reduce((bytes, [at, byte]) => bytes.with(at, byte), new Uint8Array(archive)).subarray(0, end),
      ),
    ),
    SETTINGS,
  );
});

type Tree = Record<string, unknown>;

const pathsIn = (node: unknown): string[][] =>
  typeof node === 'object' && node
    ? Object.entries(node).flatMap(([key, child]) => [[key], ...pathsIn(child).map((path) => [key, ...path])])
    : [];

const ODD = [
  undefined,
  null,
  0,
  -1,
  true,
  '',
  'x',
  '__proto__',
  [],
  [null],
  [[]],
  {},
  { toString: 1 },
  [12],
  [3, null, {}],
];

test('a project.json with any part in the wrong shape gets a clear answer', { timeout: 120_000 }, async () => {
  const { archive, expectClearAnswers } = await rig();
  const files = unzipSync(archive);
  const text = Buffer.from(files['project.json']!).toString();
  // Blocks are most of a project, so each kind of place is drawn as often as any other.
  const kindOf = (path: string[]) => path.filter((key) => /^[a-z][a-zA-Z_]*$|^\d$/.test(key)).join();
  const kinds = new Map<string, string[][]>();
  for (const path of pathsIn(JSON.parse(text))) kinds.set(kindOf(path), [...(kinds.get(kindOf(path)) ?? []), path]);
  const place = fc.oneof(...[...kinds.values()].map((paths) => fc.constantFrom(...paths)));
  await fc.assert(
    fc.asyncProperty(place, fc.constantFrom(...ODD), (path, odd) => {
      const json = JSON.parse(text) as Tree;
      path.slice(0, -1).reduce((node, key) => node[key] as Tree, json)[path.at(-1)!] = odd;
      return expectClearAnswers(zipSync({ ...files, 'project.json': Buffer.from(JSON.stringify(json)) }));
    }),
    SETTINGS,
  );
});
