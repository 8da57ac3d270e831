import { describe, expect, test } from 'vitest';
import { scriptsOf, writeScripts } from '../../../src/project/scripts/index.ts';
import { Snapshot } from '../../../src/workspace/files/snapshot.ts';
import {
  bareTarget,
  CAT,
  edit,
  errorsOf,
  folderOf,
  printed,
  read,
  reopened,
  storedProject,
  svg,
  targetNamed,
  withCatPage,
} from '../../support/pages.ts';

const costumesOf = (snapshot: Snapshot, name = 'Cat') => targetNamed(snapshot, name).costumes;
const namesOf = (snapshot: Snapshot) => costumesOf(snapshot).map(({ name }) => name);

describe('a folder with no JSON', () => {
  test('a page and an SVG are a sprite, centred on its picture', () => {
    const snapshot = folderOf({ [CAT]: 'onFlag(() => {});', 'sprites/Cat/cat.svg': svg(40, 20) });
    expect(targetNamed(snapshot, 'Cat')).toMatchObject({ x: 0, y: 0, size: 100, visible: true, layerOrder: 1 });
    expect(costumesOf(snapshot)).toMatchObject([
      { name: 'cat', dataFormat: 'svg', rotationCenterX: 20, rotationCenterY: 10 },
    ]);
  });

  test('a blank costume stands in until there is a picture', () => {
    const blank = printed(folderOf({ [CAT]: '' }));
    for (const name of ['Stage', 'Cat'])
      expect(blank.project.assets.has(costumesOf(blank, name)[0]!.md5ext!)).toBe(true);
    expect(namesOf(edit(blank, { 'sprites/Cat/costumes/cat.svg': svg() }))).toEqual(['cat']);
  });

  test('a BOM, CRLF and tabs make no difference', () => {
    const [page, json] = ['// a\n// b\nonFlag(() => {\n  // c\n  say(`d\ne`);\n});\n', '{\n  "x": 5\n}\n'];
    const saved = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`;
    const [clean, odd] = [String, saved].map(
      (as) => withCatPage(as(page), { 'sprites/Cat/sprite.json': as(json) }).project.json,
    );
    expect(odd).toEqual(clean);
  });
});

describe('media', () => {
  const listed = () => printed(withCatPage(''));

  test('pictures dropped beside listed ones are added, in the order of their numbers', () => {
    expect(
      namesOf(edit(listed(), { 'sprites/Cat/costumes/a10.svg': svg(), 'sprites/Cat/costumes/a2.SVG': svg() })),
    ).toEqual(['walk', 'a2', 'a10']);
  });

  test('a replaced picture is centred again, unless its centre was set', () => {
    const replace = (snapshot: Snapshot) =>
      costumesOf(edit(snapshot, { 'sprites/Cat/costumes/walk.svg': svg(100, 100) }))[0]!.rotationCenterX;
    const entry = { file: 'costumes/walk.svg', rotationCenterX: 3, rotationCenterY: 4 };
    expect(replace(listed())).toBe(50);
    expect(
      replace(printed(withCatPage('', { 'sprites/Cat/sprite.json': JSON.stringify({ costumes: [entry] }) }))),
    ).toBe(3);
  });

  test.each([
    ['not a picture', 'bad-picture'],
    [null, 'missing-file'],
  ])('a listed picture that becomes %j is an error', (text, rule) => {
    expect(errorsOf(edit(listed(), { 'sprites/Cat/costumes/walk.svg': text }))).toMatchObject([{ rule }]);
  });

  test('broken media, missing media, twins and other archive entries survive', () => {
    const sound = { name: 'hush', assetId: 'a', dataFormat: 'wav' };
    const { json } = storedProject({ sounds: [sound, sound, { ...sound, assetId: 'lost' }] });
    const assets = new Map([
      ['a.wav', () => Buffer.alloc(0)],
      ['My Font:1.ttf', () => Buffer.from('font')],
    ]);
    const snapshot = reopened(Snapshot.ofProject({ json, assets }));
    expect(targetNamed(snapshot, 'Cat').sounds.map(({ name }) => name)).toEqual(['hush', 'hush', 'hush']);
    expect(snapshot.project.assets.get('My Font:1.ttf')!().toString()).toBe('font');
  });
});

test('any sprite name gets a folder that every system can hold, and comes back', () => {
  const names = [
    'a',
    'A',
    'con',
    'NUL.txt',
    '..',
    'a/b\\c',
    'what?',
    'end. ',
    '',
    '角色',
    'é',
    'e\u0301',
    '#modules/x',
    'x'.repeat(300),
    '角'.repeat(300),
    '__proto__',
  ];
  const { json, assets } = storedProject({});
  const snapshot = Snapshot.ofProject({
    json: { ...json, targets: [bareTarget('Stage'), ...names.map((name) => bareTarget(name))] },
    assets,
  });
  const folders = names.map((name) => snapshot.folderOf({ name, isStage: false }).slice('sprites/'.length));
  for (const folder of folders) {
    expect(folder).not.toMatch(/[<>:"/\\|?*]|^\.|[. ]$|^$|^(con|nul)(\.|$)/i);
    expect(Buffer.byteLength(folder)).toBeLessThan(255);
  }
  expect(new Set(folders.map((folder) => folder.normalize().toLowerCase())).size).toBe(names.length);
  expect(
    reopened(snapshot)
      .project.json.targets.slice(1)
      .map(({ name }) => name),
  ).toEqual(names);
});

test('positions find their scripts after edits by hand', () => {
  const { project } = withCatPage('onFlag(() => { show(); }); onFlag(() => { hide(); }); onClone(() => { show(); });');
  const [stage, cat] = project.json.targets;
  const moved = writeScripts(
    cat!,
    scriptsOf(cat!).map((script, at) => ({ ...script, x: 1000 * (at + 1) })),
  );
  const files = new Map(Snapshot.ofProject({ ...project, json: { ...project.json, targets: [stage!, moved] } }).files);
  files.set(CAT, () =>
    Buffer.from('onClone(() => { move(1); }); onFlag(() => { hide(); }); onFlag(() => { show(); move(2); });'),
  );
  expect(scriptsOf(targetNamed(Snapshot.ofFiles(files), 'Cat')).map(({ x }) => x)).toEqual([3000, 2000, 1000]);
});

describe('JSON files', () => {
  test.each([
    ['gandi.json', '{ "format": 3, "new": 1 }', 'Upgrade gandi-studio'],
    [
      'gandi.json',
      '{ "monitors": [{ "opcode": "data_variable", "params": { "VARIABLE": "xx" } }] }',
      'Did you mean "x"?',
    ],
    ['sprites/Cat/sprite.json', '{ "visble": false }', 'Did you mean "visible"?'],
    ['sprites/Cat/sprite.json', '{ "x": "5" }', 'x is "5". It must be a number.'],
    ['sprites/Cat/sprite.json', '{ "name": "Dog" }', 'Rename one of the two'],
    ['sprites/Cat/sprite.json', '{ "x": 5, }', 'This is not JSON'],
    ['sprites/Cat/variables.json', '{ "lists": [{ "name": "a", "items": 5 }] }', 'lists[0].items is 5'],
    ['sprites/Cat/layout.json', '[]', 'must be an object'],
    ['sprites/cat/more.js', '', 'macOS and Windows'],
    ['sprites/Cat.js', '', 'belongs to no sprite'],
  ])('%s holding %s is refused: %s', (path, text, advice) => {
    expect(errorsOf(withCatPage('', { [path]: text }))).toMatchObject([{ message: expect.stringContaining(advice) }]);
  });

  test("other editors' keys survive, even one named like ours", () => {
    const { json, assets } = storedProject({ mcvariables: { a: 1 }, x: null as never });
    const snapshot = Snapshot.ofProject({ json: { ...json, format: 9, gandi: { assets: [1] } }, assets });
    expect(JSON.parse(read(snapshot, 'gandi.json')).format).toBe(2);
    expect(reopened(snapshot).project.json).toMatchObject({
      format: 9,
      gandi: { assets: [1] },
      targets: [{}, { mcvariables: { a: 1 }, x: null }],
    });
  });
});
