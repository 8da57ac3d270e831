// What is remembered of a target's blocks from one edit to the next never shows.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { argumentIdsIn } from '../../src/pages/argument-ids.ts';
import { graphErrors } from '../../src/check/errors/graph.ts';
import { likelyBugs, loadingFaults } from '../../src/check/index.ts';
import { readArchive } from '../../src/project/archive.ts';
import type { BlockJson, Project, Target } from '../../src/project/model.ts';
import { writeSb3 } from '../../src/project/sb3.ts';
import { scriptsOf } from '../../src/project/scripts/index.ts';
import { usageOf } from '../../src/project/scripts/usage.ts';
import { Snapshot } from '../../src/workspace/files/snapshot.ts';
import { bareTarget, CAT, edit, read, storedProject, withCatPage } from '../support/pages.ts';

const SCRIPTS = [
  (n: number) => `onFlag(() => { for (let i = 0; i < ${n}; i++) move(twice(i)); });`,
  (n: number) => `onKey("a", () => { broadcast("go ${n}"); penDown(); });`,
  (n: number) => `onKey("b", () => { foes.push({ hp: ${n} }); foes = foes.filter((it) => it.hp > 1); });`,
  (n: number) => `onClick(() => { for (const foe of foes) say(foe.hp + ${n}); });`,
  (n: number) => `onClone(() => { showVariable(x); x += ${n}; });`,
];
const pageOf = (scripts: string[]) => ['let foes = [{ hp: 1 }];', 'const twice = (a) => a * 2;', ...scripts].join('\n');

const knownOf = (project: Project) => ({
  findings: [...loadingFaults(project, 'scratch', project.json.targets), ...likelyBugs(project)],
  targets: project.json.targets.map((it) => [scriptsOf(it), usageOf(it), argumentIdsIn(it)]),
});

function expectAsIfNew(project: Project): void {
  expect(knownOf(project)).toEqual(knownOf({ ...project, json: structuredClone(project.json) }));
  const written = readArchive(writeSb3(project), 'The project').get('project.json')!();
  expect(Buffer.from(written).toString()).toBe(JSON.stringify(project.json));
}

test('after any edits of a page, a project is what a first compile gives', () => {
  const script = fc.tuple(fc.constantFrom(...SCRIPTS), fc.nat(3)).map(([write, n]) => write(n));
  const steps = fc.array(fc.tuple(fc.nat(4), fc.nat(1), script), { minLength: 6, maxLength: 6 });
  const property = fc.property(steps, (edits) => {
    const scripts: string[] = [];
    let snapshot = withCatPage(pageOf(scripts));
    for (const [at, removed, added] of edits) {
      scripts.splice(at, removed, added);
      snapshot = edit(snapshot, { [CAT]: pageOf(scripts) });
      expectAsIfNew(snapshot.project);
    }
    const blocksOf = ({ project }: typeof snapshot) => {
      const targets = project.json.targets.map((it) => ({ ...it, comments: {} }));
      return read(Snapshot.ofProject({ ...project, json: { ...project.json, targets } }), CAT);
    };
    expect(blocksOf(snapshot)).toBe(blocksOf(withCatPage(pageOf(scripts))));
  });
  fc.assert(property, { seed: 1, numRuns: 8 });
});

test('after any edits of its blocks, however odd, a project reads as a fresh copy of it does', () => {
  const id = fc.constantFrom('a', 'b', 'c', 'd', '7');
  const link = fc.option(id, { freq: 2 });
  const block = fc
    .tuple(link, link, fc.boolean())
    .map(([next, parent, topLevel]): BlockJson => ({ opcode: 'looks_show', next, parent, topLevel }));
  const property = fc.property(fc.array(fc.tuple(id, fc.option(block)), { maxLength: 12 }), (edits) => {
    const blocks: Target['blocks'] = {};
    for (const [at, json] of edits) {
      if (json) blocks[at] = json;
      else delete blocks[at];
      expectAsIfNew(storedProject({ blocks: { ...blocks } }));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a circle that runs through two scripts is found', () => {
  const top = (next: string): BlockJson => ({ opcode: 'looks_show', next, topLevel: true });
  expect(graphErrors(bareTarget('Cat', { blocks: { a: top('b'), b: top('a') } }))).toMatchObject([{ rule: 'cycle' }]);
});
