import { describe, expect, test } from 'vitest';
import type { Project, Target } from '../../../src/project/model.ts';
import { makeBlock, mapBlocks, scriptsOf, writeScripts } from '../../../src/project/scripts/index.ts';
import { Snapshot } from '../../../src/workspace/files/snapshot.ts';
import {
  CAT,
  changedFiles,
  edit,
  errorsOf,
  folderOf,
  printed,
  read,
  reopened,
  targetNamed,
  withCatPage,
} from '../../support/pages.ts';

const STAGE = 'stage/main.js';
const valuesOf = (snapshot: Snapshot, name: string) => Object.entries(targetNamed(snapshot, name).variables);
const heads = (snapshot: Snapshot) => scriptsOf(targetNamed(snapshot, 'Cat')).map(({ blocks }) => blocks[0]!.opcode);
const stored = (snapshot: Snapshot) =>
  Snapshot.ofProject(snapshot.project, JSON.parse(JSON.stringify(snapshot.pageIndex)));

function changing({ project }: Snapshot, name: string, change: (target: Target) => Target): Project {
  return {
    ...project,
    json: { ...project.json, targets: project.json.targets.map((it) => (it.name === name ? change(it) : it)) },
  };
}

describe('changing files', () => {
  const TWO = 'onFlag(() => { x = 1; });\nonClone(() => { show(); });\n';

  test('other targets, scripts and files stay as they were', () => {
    const before = printed(withCatPage(TWO));
    const after = edit(before, { [CAT]: TWO.replace('show', 'hide') });
    expect(changedFiles(before, after)).toEqual([CAT]);
    expect(targetNamed(after, 'Dog')).toBe(targetNamed(before, 'Dog'));
    const firstTwo = (snapshot: Snapshot) => Object.entries(targetNamed(snapshot, 'Cat').blocks).slice(0, 2);
    expect(firstTwo(after)).toEqual(firstTwo(before));
  });

  test('deleting a global breaks the pages that use it, and putting it back mends them with the same JSON', () => {
    const before = printed(withCatPage(TWO));
    const broken = edit(before, { [STAGE]: '' });
    expect(errorsOf(broken)).toMatchObject([{ file: CAT, rule: 'unknown-variable' }]);
    expect(read(broken, STAGE)).toBe('');
    expect(edit(broken, { [STAGE]: read(before, STAGE) }).project.json).toEqual(before.project.json);
  });

  test("a syntax error on the stage's page is the only error, and loses nothing", () => {
    const before = printed(withCatPage(TWO));
    const broken = edit(before, { [STAGE]: 'let x = ;' });
    expect(errorsOf(broken)).toMatchObject([{ file: STAGE, rule: 'syntax' }]);
    expect(edit(broken, { [STAGE]: read(before, STAGE) }).project.json).toEqual(before.project.json);
  });

  test('deleting a sprite breaks the pages that name it', () => {
    const before = withCatPage('onFlag(() => { goTo("Dog"); });');
    expect(errorsOf(edit(before, { 'sprites/Dog/main.js': null }))).toMatchObject([
      { file: CAT, rule: 'unknown-sprite' },
    ]);
  });

  test('a new global may not take the name of a private variable', () => {
    expect(errorsOf(edit(printed(withCatPage('')), { [STAGE]: 'let bones = 0;' }))).toMatchObject([
      { rule: 'already-global' },
    ]);
  });

  test('a snapshot of the same files reuses what an earlier one compiled', () => {
    const before = withCatPage(TWO);
    const cat = targetNamed(before, 'Cat');
    const files = new Map(before.files).set('tests/a.yaml', () => Buffer.from('frames: 1'));
    expect(targetNamed(Snapshot.ofFiles(files, before), 'Cat')).toBe(cat);
  });

  test('listing the files of a project reads no asset', () => {
    const { json, assets } = withCatPage(TWO).project;
    const unreadable = new Map([...assets.keys()].map((name) => [name, () => expect.unreachable()]));
    expect([...Snapshot.ofProject({ json, assets: unreadable }).files.keys()]).toContain(
      'sprites/Cat/costumes/walk.svg',
    );
  });
});

describe('declarations', () => {
  const start = () => printed(withCatPage('let lives = 5;'));
  const [[id]] = valuesOf(start(), 'Cat') as [[string, unknown]];

  test.each([
    ['editing the line changes the value', { [CAT]: 'let lives = 7;' }, 7],
    ['leaving the value out keeps it', { [CAT]: 'let lives;' }, 5],
    ['declaring it on another page keeps it', { 'sprites/Cat/a.js': 'let lives = 0;' }, 5],
  ])('%s, in a new process too', (_, changes, value) => {
    const after = edit(start(), changes);
    for (const snapshot of [after, reopened(after)])
      expect(valuesOf(snapshot, 'Cat')).toEqual([[id, ['lives', value]]]);
  });

  test('the page that declared it first keeps the say, even against main.js', () => {
    const after = edit(withCatPage('', { 'sprites/Cat/z.js': 'let lives = 5;' }), { [CAT]: 'let lives = 0;' });
    for (const snapshot of [after, reopened(after)]) expect(valuesOf(snapshot, 'Cat')[0]![1]).toEqual(['lives', 5]);
  });

  test('a long list stays out of the page and survives', () => {
    const items = Array.from({ length: 20_000 }, (_, at) => at);
    const snapshot = printed(withCatPage(`let cells = [${items.join()}];`));
    expect(read(snapshot, CAT)).toBe('let cells = list("cells");\n');
    expect(Object.values(targetNamed(reopened(snapshot), 'Cat').lists)).toEqual([['cells', items]]);
  });

  test("a deleted variable's monitor goes with it", () => {
    const after = edit(printed(withCatPage('let a = 0; onFlag(() => { showVariable(a); });')), { [CAT]: '' });
    for (const snapshot of [after, reopened(after)]) expect(snapshot.project.json.monitors).toEqual([]);
  });
});

describe('pages of a stored project', () => {
  const ENEMIES = 'sprites/Cat/parts/enemies.js';
  const split = () =>
    withCatPage('onFlag(() => {});', {
      [ENEMIES]: 'let hp = variable("hit points", 1);\n\nfunction move(n) {}\n\nonClone(() => {});\n',
    });

  test('the index keeps each script and name on its page', () => {
    expect(read(stored(stored(split())), ENEMIES)).toBe(read(split(), ENEMIES));
  });

  test('scripts keep their order, even if that takes one off its page', () => {
    const turned = changing(split(), 'Cat', (cat) => writeScripts(cat, scriptsOf(cat).toReversed()));
    const order = ['control_start_as_clone', 'procedures_definition', 'event_whenflagclicked'];
    expect(heads(reopened(Snapshot.ofProject(turned, split().pageIndex)))).toEqual(order);
    expect(heads(reopened(split().withProject(turned)))).toEqual(order);
  });

  test('an index cannot name a page outside the folder', () => {
    const index = JSON.parse(JSON.stringify(split().pageIndex).replace('parts/', '../../'));
    expect(() => Snapshot.ofProject(split().project, index).files).toThrow(/cannot be read/);
  });

  test('a block is found on its line', () => {
    const snapshot = withCatPage('\n\nonFlag(() => {\n  show();\n\n  hide();\n});');
    const hide = scriptsOf(targetNamed(snapshot, 'Cat'))[0]!.blocks[2]!.id!;
    expect(snapshot.locate({ name: 'Cat', isStage: false }, hide)).toEqual({ file: CAT, line: 6 });
    expect(printed(snapshot).locate({ name: 'Cat', isStage: false }, hide)).toEqual({ file: CAT, line: 3 });
    expect(snapshot.locate({ name: 'Cat', isStage: false }, 'gone')).toBeUndefined();
  });
});

describe('changing the model', () => {
  const PAGE = '// About\n\nlet   n = 1;  // count\nonFlag(() => { n++ });\n\n\nonClone(() => { x++ }); // mine\n';
  const after = (name: string, change: (target: Target) => Target, page = PAGE) => {
    const before = withCatPage(page, { 'tests/a.yaml': 'frames: 1' });
    const project = changing(before, name, change);
    const snapshot = before.withProject(project);
    expect(read(printed(reopened(snapshot)), snapshot.folderOf(project.json.targets[1]!) + '/main.js')).toBe(
      read(Snapshot.ofProject(project), snapshot.folderOf(project.json.targets[1]!) + '/main.js'),
    );
    return { snapshot, changed: changedFiles(before, snapshot) };
  };

  test('moving a sprite writes only its sprite.json', () => {
    const { snapshot, changed } = after('Cat', (cat) => ({ ...cat, x: 50 }));
    expect(changed).toEqual(['sprites/Cat/sprite.json']);
    expect(targetNamed(reopened(snapshot), 'Cat').x).toBe(50);
  });

  test('renaming a global prints only the scripts that use it', () => {
    const { snapshot } = after('Stage', (stage) => {
      const [[id], ...others] = Object.entries(stage.variables) as [[string, unknown]];
      return { ...stage, variables: { [id]: ['across', 0], ...Object.fromEntries(others) } };
    });
    expect(read(snapshot, STAGE)).toBe('let across = 0;\nlet y = 0;\nlet items = [];\n');
    expect(read(snapshot, CAT)).toBe(
      PAGE.replace('onClone(() => { x++ }); // mine', '// mine\nonClone(() => {\n  across += 1;\n});'),
    );
  });

  test('a new variable and script join a page that keeps its text and line ends', () => {
    const { snapshot } = after(
      'Cat',
      (cat) =>
        writeScripts({ ...cat, variables: { ...cat.variables, m: ['m', 2] } }, [
          ...scriptsOf(cat),
          { blocks: [makeBlock('event_whenthisspriteclicked')] },
        ]),
      PAGE.replaceAll('\n', '\r\n'),
    );
    const expected = `${PAGE.replace('// count\n', '// count\nlet m = 2;\n\n')}\nonClick(() => {});\n`;
    expect(read(snapshot, CAT)).toBe(expected.replaceAll('\n', '\r\n'));
  });

  test('a replaced script is printed in its place', () => {
    const { snapshot } = after('Cat', (cat) => {
      const [first, second] = scriptsOf(cat);
      return writeScripts(cat, [
        mapBlocks(first!, (it) => (it.opcode === 'data_changevariableby' ? makeBlock('looks_show') : it)),
        second!,
      ]);
    });
    expect(read(snapshot, CAT)).toBe(PAGE.replace('onFlag(() => { n++ });', 'onFlag(() => {\n  show();\n});'));
  });

  test('a renamed sprite takes its written pages and pictures along', () => {
    const { snapshot } = after('Cat', (cat) => ({ ...cat, name: 'Lion' }));
    expect(read(snapshot, 'sprites/Lion/main.js')).toBe(PAGE);
    expect([...snapshot.files.keys()].filter((path) => /Cat|walk|tests/.test(path))).toEqual([
      'sprites/Lion/costumes/walk.svg',
      'tests/a.yaml',
    ]);
    expect(reopened(snapshot).project.json.targets.map(({ name, layerOrder }) => [name, layerOrder])).toEqual([
      ['Stage', 0],
      ['Lion', 1],
      ['Dog', 2],
    ]);
  });

  test('a page that is only comments or nothing can be patched', () => {
    const before = folderOf({ [STAGE]: '// only this' });
    const snapshot = before.withProject(
      changing(before, 'Stage', (stage) => ({ ...stage, variables: { a: ['a', 1] } })),
    );
    expect(read(snapshot, STAGE)).toBe('let a = 1;\n\n// only this');
  });
});
