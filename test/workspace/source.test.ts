// The source travels in a project's comments, and whatever a person does to the blocks wins over it.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createData, dataRefs, deleteData, renameData, setData } from '../../src/project/edits/data.ts';
import { findMedium, renameMedium } from '../../src/project/edits/media.ts';
import { duplicateSprite, renameSprite } from '../../src/project/edits/sprites.ts';
import { withTarget } from '../../src/project/edits/update.ts';
import { findTarget } from '../../src/project/find.ts';
import type { Project, Target, Value } from '../../src/project/model.ts';
import { readSb3, writeSb3 } from '../../src/project/sb3.ts';
import { makeBlock, scriptsOf, writeScripts, type Block, type Script } from '../../src/project/scripts/index.ts';
import { headOf } from '../../src/project/scripts/key.ts';
import { isSourceComment, sourceIn, withoutSource, withSource } from '../../src/project/source-comments.ts';
import { bytesOf } from '../../src/workspace/files/paths.ts';
import { Snapshot } from '../../src/workspace/files/snapshot.ts';
import { withSourceCarried } from '../../src/workspace/source/carry.ts';
import { APPLES, under } from '../support/apples.ts';
import { contentsOf, tempFolder } from '../support/folders.ts';
import { BAT, EXTRA, HERO, HUNT, MATHS, PAGES, STAGE } from '../support/hunt.ts';
import { agentIn } from '../support/tools.ts';

const snapshotOf = (files: Record<string, string>) =>
  Snapshot.ofFiles(new Map(Object.entries(files).map(([path, text]) => [path, () => bytesOf(text)])));

const INPUT = ['a', 'b', 'c'].map((key, at) => ({ frame: 3 + at, key, isDown: true }));

/** Packs a game, changes it as an editor would, and unpacks it on another computer. */
async function changed(change: (project: Project) => Project, files = HUNT) {
  const folder = tempFolder();
  writeFileSync(join(folder, 'theirs.sb3'), writeSb3(change(snapshotOf(files).project)));
  const agent = agentIn(folder);
  const { text } = await agent('unpack', { path: 'theirs.sb3', folder: 'game' });
  const page = (file: string) => readFileSync(join(folder, 'game', file), 'utf8');
  /** Each time in a new session, so that it is the files that count. */
  const outcome = async (path: string) => {
    const { targets, said } = await agentIn(folder)('run', { path, frames: 8, input: INPUT, screenshot: false });
    return { out: targets[0].lists.out as string[], score: targets[0].variables.score, said };
  };
  const expectSameGame = async () => expect(await outcome('game')).toEqual(await outcome('theirs.sb3'));
  const expectKept = (...kept: string[]) => kept.forEach((file) => expect(page(file)).toBe(files[file]));
  return { folder, agent, text, page, outcome, expectSameGame, expectKept };
}

const inTarget = (name: string, change: (target: Target) => Partial<Target>) => (project: Project) =>
  withTarget(project, findTarget(project, name), change(findTarget(project, name)));

const inScripts = (name: string, change: (scripts: readonly Script[]) => Script[]) =>
  inTarget(name, (target) => writeScripts(target, change(scriptsOf(target))));

const inScript = (head: RegExp, change: (blocks: Block[]) => Block[], name = 'Hero') =>
  inScripts(name, (scripts) => {
    expect(scripts.map(headOf).join('\n')).toMatch(head);
    const script = scripts.find((it) => head.test(headOf(it)))!;
    return scripts.map((it) => (it === script ? { ...it, blocks: change(it.blocks) } : it));
  });

const dataIn = (project: Project, name: string) =>
  project.json.targets.flatMap(dataRefs).find((it) => it.name === name)!;

const typed = (value: string) => ({ blocks: [], shadow: makeBlock('text', {}, { TEXT: { value } }) });
const field = (project: Project, name: string) => ({ value: name, id: dataIn(project, name).id });
const report = (project: Project, what: string | Block) =>
  makeBlock(
    'data_addtolist',
    { ITEM: typeof what === 'string' ? typed(what) : { ...typed(''), blocks: [what] } },
    { LIST: field(project, 'out') },
  );
const item = (project: Project, list: string, at: string) =>
  makeBlock('data_itemoflist', { INDEX: typed(at) }, { LIST: field(project, list) });
const onKey = (key: string) => makeBlock('event_whenkeypressed', {}, { KEY_OPTION: { value: key } });

const ending =
  (head: RegExp, said = 'theirs') =>
  (project: Project) =>
    inScript(head, (blocks) => [...blocks, report(project, said)])(project);
const starting = (head: RegExp) => (project: Project) =>
  inScript(head, ([first, ...rest]) => [first!, report(project, 'theirs'), ...rest])(project);
const all =
  (...changes: ((project: Project) => Project)[]) =>
  (project: Project) =>
    changes.reduce((it, change) => change(it), project);
const setting = (name: string, value: Value | Value[]) => (project: Project) =>
  setData(project, dataIn(project, name), value);
const renaming = (name: string, newName: string) => (project: Project) =>
  renameData(project, dataIn(project, name), newName);
const inComments = (name: string, change: (text: string) => string | undefined) =>
  inTarget(name, ({ comments }) => ({
    comments: Object.fromEntries(
      Object.entries(comments).flatMap(([id, it]) =>
        change(it.text) === undefined ? [] : [[id, { ...it, text: change(it.text)! }]],
      ),
    ),
  }));

describe('source travels', () => {
  test('with its pages and modules, in collapsed comments that no page prints', async () => {
    const { text, expectKept, outcome, folder } = await changed((it) => it, {
      ...HUNT,
      'lib/private.js': 'export const key = 1;',
    });
    expectKept(...PAGES);
    expect(text).not.toContain('editor');
    expect((await outcome('game')).out).toEqual(['0', '100:9', '200:8', '250:5', 'b']);
    expect(Object.keys(contentsOf(join(folder, 'game'))).filter((it) => /^lib|values|replaced/.test(it))).toEqual([
      MATHS,
    ]);
    const { project } = snapshotOf(HUNT);
    expect(
      Object.values(findTarget(project, 'Hero').comments)
        .filter(isSourceComment)
        .map((it) => it.minimized),
    ).toEqual([true, true, true]);
    expect(findTarget(project, 'Bat').comments).toEqual({});
  });

  test('and a plain project gets no comment', () => {
    expect(snapshotOf(APPLES).project.json.targets.flatMap((it) => [...sourceIn(it)])).toEqual([]);
  });

  test.each([
    ['many lines', '// 一行\n'.repeat(5000)],
    ['one line of emoji', `x${'😀'.repeat(9000)}`],
    ['what XML cannot hold', 'a\b\0\u2028\ud800\uffff'.repeat(900)],
    ['nothing', ''],
  ])('in comments that Scratch does not cut: %s', (_, text) => {
    const target = withSource(snapshotOf(APPLES).project.json.targets[0]!, new Map([['a b/页.js', text]]));
    for (const comment of Object.values(target.comments)) {
      expect(comment.text.length).toBeLessThan(8000);
      expect(comment.text).not.toMatch(/[^\P{Cc}\n]|\p{Cs}/u);
    }
    expect(sourceIn(target)).toEqual(new Map([['a b/页.js', text]]));
  });

  test('but not to a path outside the project', async () => {
    const forged = inTarget('Hero', (it) =>
      withSource(it, new Map([...sourceIn(it), ['../../../x.js', ''], ['/lib/../../y.js', ''], ['/tests/z.js', '']])),
    );
    const { folder, expectKept } = await changed(forged);
    expectKept(...PAGES);
    expect(Object.keys(contentsOf(folder)).filter((it) => /[xyz]\.js$/.test(it))).toEqual([]);
  });
});

describe('saved values', () => {
  test('that a person has changed stay, until the page gives another', async () => {
    const { text, agent, expectKept, expectSameGame, outcome } = await changed(
      all(setting('speed', '6'), setting('score', 40)),
    );
    expectKept(...PAGES);
    expect(text).toMatch(/start with a saved value.*"speed"/);
    await expectSameGame();
    expect((await outcome('game')).score).toBe('46');
    await agent('patch', { path: 'game', edits: [{ file: HERO, old: 'speed = 5', new: 'speed = 1' }] });
    expect((await outcome('game')).score).toBe('41');
  });

  test('of a game that was played start again, and the reply names them', async () => {
    const played = all(setting('lives', 0), setting('speed', 6), setting('enemies', [7, 8]), setting('enemy.hp', [1]));
    const { text, folder, expectKept } = await changed(played);
    expectKept(...PAGES);
    expect(text).toMatch(/saved after playing.*"lives"/);
    await agentIn(folder)('pack', { path: 'game', output: 'next.sb3' });
    const { variables, lists } = findTarget(readSb3(readFileSync(join(folder, 'next.sb3')), 'next') as Project, 'Hero');
    expect(Object.fromEntries([...Object.values(variables), ...Object.values(lists)])).toMatchObject({
      lives: 3,
      speed: 6,
      enemies: [],
      'enemy.hp': [],
    });
  });
});

describe('blocks win', () => {
  test('a number that was typed over changes in the source', async () => {
    const retyped = inScript(/keypressed a/, (blocks) =>
      JSON.parse(JSON.stringify(blocks).replace('"value":"7"', '"value":"8"')),
    );
    const { text, page, expectKept, expectSameGame } = await changed(retyped);
    expect(page(EXTRA)).toBe(HUNT[EXTRA]!.replace('* 7', '* 8'));
    expect(text).toContain(`${EXTRA}:1: A value in this script was changed in an editor`);
    expectKept(HERO);
    await expectSameGame();
  });

  test.each([/keypressed a/, /keypressed b/])(
    'a script that needs nothing of the compiler prints as ordinary code: %s',
    async (head) => {
      const { text, page, expectKept, expectSameGame } = await changed(ending(head));
      expect(page(EXTRA)).toContain('out.add("theirs");');
      expect(page(EXTRA)).not.toContain('changedInEditor');
      expect(HUNT[EXTRA]!.split('\n').filter((line) => line && page(EXTRA).includes(line))).toHaveLength(1);
      expect(text).toMatch(/extra.js:\d+: This script was changed in an editor, so it is printed from its blocks/);
      expectKept(HERO, STAGE, MATHS);
      await expectSameGame();
    },
  );

  test.each([
    ['a script that uses records', ending(/received fight/), 'const target = weakest();'],
    ['a loop that was cut out', starting(/define onFlag loop/), 'for (let i = 1;'],
    ['a function that gives a value', starting(/define weakest/), 'let best = null;'],
    ['an imported function', starting(/define clamp/), undefined],
    ['a helper', starting(/define make enemy/), undefined],
  ])('%s stands apart, and still works when the rest is compiled again', async (_, change, gone) => {
    const { agent, page, expectKept, expectSameGame, outcome, folder } = await changed(change);
    const pages = page(HERO) + page(EXTRA);
    expect(pages).toMatch(/changedInEditor[^]*out\.add\("theirs"\)/);
    const lines = ['const target = weakest();', 'for (let i = 1;', 'let best = null;', 'const pair ='];
    expect(lines.filter((it) => !pages.includes(it))).toEqual(gone ? [gone] : []);
    expectKept(STAGE, BAT, MATHS);
    await expectSameGame();
    const { out } = await outcome('game');

    // This takes the names that the compiler gave to the locals and loops of other scripts.
    const more =
      'onFlag(() => { const target = random(4, 4); for (let i = 0; i < 3; i++) for (const enemy of [i, target]) turnRight(enemy + target); });\n';
    await agent('patch', {
      path: 'game',
      edits: [{ file: HERO, old: 'let speed = 5;\n', new: `let speed = 5;\n${more}` }],
    });
    expect((await outcome('game')).out).toEqual(out);
    await agentIn(folder)('pack', { path: 'game', output: 'next.sb3' });
    rmSync(join(folder, '.gandi'), { recursive: true });
    expect((await agentIn(folder)('read', { path: 'next.sb3', file: HERO })).content).toBe(page(HERO));
  });

  test('an edit that would store records in another way than a changed script expects is refused', async () => {
    const { agent } = await changed(starting(/define make enemy/));
    const edits = [
      { file: EXTRA, old: 'out.push("b");', new: 'enemies = [{ x: 1, hp: 2, y: 3 }]; say(enemies[0].y);' },
    ];
    await expect(agent('patch', { path: 'game', edits })).rejects.toThrow(
      /changed in an editor.*Write it as ordinary code/,
    );
  });

  test('a function that calls itself, in an editor that has return blocks', async () => {
    const page = `function sum(n) { if (n < 1) return 0; const rest = sum(n - 1); return n + rest + sum(n - 2); }
onKey("a", () => { out.push(sum(4)); });
`;
    const files = { ...HUNT, 'gandi.json': '{ "format": 2, "editor": "turbowarp" }', [EXTRA]: page };
    const { page: read, expectSameGame } = await changed(starting(/define sum/), files);
    expect(read(EXTRA)).toMatch(/^changedInEditor\("sum"[^]*out.push\(sum\(4\)\)/);
    await expectSameGame();
  });

  test('a script with a loop that another function has written', async () => {
    const page = `function each(items, act) {
  for (const item of items) act(item);
}
onKey("a", () => { each(enemies, (enemy) => out.push(enemy.hp)); });
`;
    const { page: read, expectSameGame } = await changed(starting(/keypressed a/), { ...HUNT, [EXTRA]: page });
    expect(read(EXTRA)).toMatch(/^function each[^]*changedInEditor\("onKey"[^]*"define onKey loop"/);
    await expectSameGame();
  });

  test('a script that stands apart can be changed again', async () => {
    const again = (project: Project) => {
      const { files } = Snapshot.ofProject(project);
      return ending(/received fight/, 'again')(Snapshot.ofFiles(files).project);
    };
    const { page, expectSameGame } = await changed(all(ending(/received fight/), again));
    expect(page(HERO).match(/changedInEditor|"theirs"|"again"/g)).toEqual(['changedInEditor', '"theirs"', '"again"']);
    expect(page('sprites/Hero/replaced/onMessage.js.txt')).toContain('const target = weakest();');
    await expectSameGame();
  });

  test('scripts that were added, with a new variable or a list of the compiler', async () => {
    const adding = (project: Project) =>
      inScripts('Hero', (scripts) => [
        ...scripts,
        {
          blocks: [
            onKey('c'),
            report(project, makeBlock('data_variable', {}, { VARIABLE: field(project, 'my gold') })),
          ],
        },
        { blocks: [onKey('c'), report(project, item(project, 'enemy.hp', '2'))] },
      ])(project);
    const { text, page, outcome, expectSameGame } = await changed(
      all((it) => createData(it, findTarget(it, 'Hero'), 'variable', 'my gold', 9), adding),
    );
    expect(page(HERO)).toBe(HUNT[HERO]!.replace('speed = 5;\n', 'speed = 5;\nlet myGold = variable("my gold", 9);\n'));
    expect(page(EXTRA)).toMatch(
      /\nonKey\("c", \(\) => \{\n {2}out.add\(myGold\);[^]*changedInEditor[^]*list\("enemy.hp"\)/,
    );
    expect(text).toContain('was added in an editor');
    expect((await outcome('game')).out.slice(-2)).toEqual(['9', '8']);
    await expectSameGame();
  });

  test('a script of a plain sprite that names a variable of a module', async () => {
    const naming = (project: Project) =>
      inScripts('Bat', (scripts) => [
        ...scripts,
        {
          blocks: [onKey('c'), report(project, makeBlock('data_variable', {}, { VARIABLE: field(project, 'calls') }))],
        },
      ])(project);
    const { outcome, expectKept, expectSameGame } = await changed(naming);
    expectKept(HERO, MATHS);
    expect((await outcome('game')).out.at(-1)).toBe('3');
    await expectSameGame();
  });

  test('a script that was deleted, with its variable', async () => {
    const deleting = inScripts('Hero', (scripts) => scripts.filter((it) => !/received fight/.test(headOf(it))));
    const { text, page, expectSameGame } = await changed(all(deleting, (it) => deleteData(it, dataIn(it, 'lives'))));
    expect(page(HERO)).toBe(HUNT[HERO]!.replace('let lives = 3;\n', '').replace(/\nonMessage[^]*/, ''));
    expect(text).toContain('A script was deleted');
    await expectSameGame();
  });

  test('the order in which scripts start', async () => {
    const files = {
      ...HUNT,
      [EXTRA]: 'onKey("a", () => { out.push(DAMAGE); });\nonKey("a", () => { out.push(FIRST); });\n',
    };
    const { page, expectSameGame } = await changed(
      inScripts('Hero', (scripts) => scripts.toReversed()),
      files,
    );
    expect(page(EXTRA)).toMatch(/FIRST[^]*DAMAGE/);
    await expectSameGame();
  });

  test('new names of variables, sprites, costumes and messages', async () => {
    const { page, text, expectSameGame } = await changed(
      all(
        renaming('speed', 'pace'),
        renaming('lives', 'my lives'),
        renaming('calls', 'uses'),
        renaming('enemy.hp', 'health'),
        (it) => renameSprite(it, findTarget(it, 'Bat'), 'Moth'),
        (it) => renameMedium(it, findMedium(findTarget(it, 'Hero'), 'costume', 'stand'), 'idle'),
        (it) => ({ ...it, json: JSON.parse(JSON.stringify(it.json).replace(/(?<!\\)"fight"/g, '"battle"')) }),
      ),
    );
    expect(page(HERO)).toBe(
      HUNT[HERO]!.replace('speed', 'pace')
        .replace('lives = 3', 'myLives = variable("my lives", 3)')
        .replace('lives -=', 'myLives -=')
        .replace('stand', 'idle')
        .replaceAll('fight', 'battle'),
    );
    expect(page(EXTRA)).toContain(
      'const score = pace * 7; const pair = { score, speed: pace }; say(pair.score + pair.speed);',
    );
    expect(page(MATHS)).toBe(HUNT[MATHS]!.replaceAll('calls', 'uses').replace('Bat', 'Moth'));
    expect(text).toContain('calls it "enemy.hp" again');
    await expectSameGame();
  });

  test.each([true, false])('a copy of a sprite has its source, with comments or without: %s', async (hasComments) => {
    const copying = (it: Project) => duplicateSprite(it, findTarget(it, 'Hero'), 'Twin');
    const { page, expectKept, expectSameGame } = await changed(
      all(
        copying,
        inComments('Twin', (text) => (hasComments ? text : undefined)),
      ),
    );
    expectKept(...PAGES);
    expect(page('sprites/Twin/main.js')).toBe(HUNT[HERO]);
    await expectSameGame();
  });

  test('comments that a person has written or changed', async () => {
    const commenting = inScript(/received fight/, (blocks) =>
      blocks.with(-1, { ...blocks.at(-1)!, comment: { text: 'Ouch' } }),
    );
    const { page } = await changed(
      all(
        commenting,
        inComments('Hero', (text) => (text === 'The hero.' ? 'Our hero.' : text)),
      ),
    );
    expect(page(HERO)).toBe(HUNT[HERO]!.replace('The hero', 'Our hero').replace('  lives -=', '  // Ouch\n  lives -='));
  });
});

describe('source comments that were', () => {
  test('all deleted leave a project that prints from its blocks', async () => {
    const { page, expectSameGame } = await changed(withoutSource);
    expect(page(HERO)).toContain('list("enemy.hp"');
    await expectSameGame();
  });

  test.each([
    ['the record', 'Hero', 'build.json', [HERO, EXTRA, MATHS]],
    ['the record of the stage', 'Stage', 'build.json', [STAGE, HERO, EXTRA, MATHS]],
    ['one page', 'Hero', 'extra.js', [STAGE, MATHS]],
    ['the first page', 'Hero', 'main.js', [MATHS]],
    ['the page of the stage', 'Stage', 'main.js', [HERO, EXTRA, MATHS]],
    ['a module', 'Stage', '/lib/maths.js', []],
  ])('partly deleted keep the game, and the source that still fits: %s', async (_, name, path, kept) => {
    const { expectKept, expectSameGame } = await changed(
      inComments(name, (text) => (text.startsWith(`source: ${path}`) ? undefined : text)),
    );
    expectKept(...kept);
    await expectSameGame();
  });

  test('edited do not change the game', async () => {
    const edit = (text: string) =>
      text.startsWith('source: ') ? text.replace('i * 100', 'i * 55').replace('out.push("b");', 'hide();') : text;
    const { expectKept, expectSameGame } = await changed(inComments('Hero', edit));
    expectKept(HERO);
    await expectSameGame();
  });

  test('broken are kept aside, and go on travelling', async () => {
    const { text, page, folder, expectSameGame } = await changed(
      inComments('Hero', (it) => it.replace('function weakest() {', 'function weakest( {')),
    );
    expect(text).toContain('Its source no longer fits its blocks');
    const old = 'sprites/Hero/replaced/old-source.txt';
    expect(page(old)).toContain('const target = weakest();');
    await expectSameGame();
    await agentIn(folder)('pack', { path: 'game', output: 'next.sb3' });
    expect((await agentIn(folder)('read', { path: 'next.sb3', file: old })).content).toBe(page(old));
  });
});

describe('a project from a release whose compiler made other blocks', () => {
  /** Stands for that release: each script of the hero has one more block, and the record says so. */
  function older(): Project {
    const { state, project } = snapshotOf(HUNT);
    const units = state.units.map((unit) => {
      const padded = scriptsOf(unit.target).map((it) => ({
        ...it,
        blocks: it.blocks.toSpliced(1, 0, makeBlock('sensing_resettimer')),
      }));
      return unit.target.name === 'Hero' ? { ...unit, target: writeScripts(unit.target, padded) } : unit;
    });
    const targets = withSourceCarried(units, state, 'scratch').map(({ target }) => target);
    return { ...project, json: { ...project.json, targets } };
  }

  test('gives its source', async () => {
    const { text, expectKept, expectSameGame } = await changed(older);
    expectKept(...PAGES);
    expect(text).not.toContain('editor');
    await expectSameGame();
  });

  test("takes a person's change of a plain script, and a new name", async () => {
    const { page, expectKept, expectSameGame } = await changed(
      all(older, ending(/keypressed b/), renaming('lives', 'hearts')),
    );
    expect(page(EXTRA)).toContain('out.add("theirs");');
    expect(page(HERO)).toBe(HUNT[HERO]!.replaceAll('lives', 'hearts'));
    expectKept(MATHS);
    await expectSameGame();
  });

  test('prints from its blocks if a changed script needs the tables of that release', async () => {
    const { text, page, expectSameGame } = await changed(all(older, ending(/received fight/)));
    expect(text).toContain('no longer fits');
    expect(page('sprites/Hero/replaced/old-source.txt')).toContain(HUNT[HERO]);
    await expectSameGame();
  });
});

test('a folder is read with its modules, and with nothing else in lib/', async () => {
  const folder = tempFolder(under('game', { ...HUNT, 'lib/notes.bin': 'x' }));
  const { files } = await agentIn(folder)('files', { path: 'game', under: 'lib' });
  expect(files).toEqual([{ file: MATHS, kind: 'module' }]);
});
