import { describe, expect, test } from 'vitest';
import type { BlockJson, Target } from '../../src/project/model.ts';
import { Snapshot } from '../../src/workspace/files/snapshot.ts';
import {
  blocksOf,
  CAT,
  edit,
  printed,
  read,
  reopened,
  storedProject,
  targetNamed,
  underFlag,
  withCatPage,
} from '../support/pages.ts';

/** Cat's page. Compiling it must keep the stored JSON, and in a new process must give the same page again. */
function pageOf(cat: Partial<Target>, stage?: Partial<Target>): string {
  const project = storedProject(cat, stage);
  const snapshot = Snapshot.ofProject(project);
  const page = read(snapshot, CAT);
  expect(targetNamed(edit(snapshot, { [CAT]: `${page}\n` }), 'Cat')).toEqual(project.json.targets[1]);
  expect(read(printed(reopened(snapshot)), CAT)).toBe(page);
  return page;
}

const statementOf = (a: BlockJson, more: Target['blocks'] = {}, stage?: Partial<Target>) =>
  pageOf({ blocks: underFlag({ a, ...more }) }, stage)
    .split('\n')[1]!
    .trim();

const menu = (opcode: string, field: string, value: string): BlockJson => ({
  opcode,
  shadow: true,
  fields: { [field]: [value] },
});
const set = (name: string, id: string | null): BlockJson => ({
  opcode: 'data_setvariableto',
  fields: { VARIABLE: [name, id] },
  inputs: { VALUE: [1, [10, 1]] },
});

function definition(id: string, proccode: string, names: string[], mutation = {}, next?: string): Target['blocks'] {
  const [argumentnames, argumentids] = [names, names.map((_, at) => `in${at}`)].map((list) => JSON.stringify(list));
  return {
    [id]: { opcode: 'procedures_definition', topLevel: true, next, inputs: { custom_block: [1, `${id}p`] } },
    [`${id}p`]: {
      opcode: 'procedures_prototype',
      shadow: true,
      mutation: { proccode, argumentnames, argumentids, argumentdefaults: '[]', ...mutation },
    },
  };
}

describe('odd blocks', () => {
  test.each<[string, BlockJson, Target['blocks']?]>([
    ['if (null) {}', { opcode: 'control_if', inputs: { SUBSTACK: [1, null] } }],
    ['stop("all");', { opcode: 'control_stop', fields: { STOP_OPTION: ['all'] } }],
    ['move(2.5);', { opcode: 'motion_movesteps', inputs: { STEPS: [1, [4, 2.5]] } }],
    ['move("007");', { opcode: 'motion_movesteps', inputs: { STEPS: [1, [4, '007']] } }],
    ['move(emptySlot());', { opcode: 'motion_movesteps' }],
    [
      'say(Number("") + 1);',
      { opcode: 'looks_say', inputs: { MESSAGE: [3, 'b', null] } },
      { b: { opcode: 'operator_add', inputs: { NUM1: [1, [4, '']], NUM2: [1, [4, '1']] } } },
    ],
    [
      'missing("old").delete("last");',
      { opcode: 'data_deleteoflist', fields: { LIST: ['old', 'gone'] }, inputs: { INDEX: [1, [7, 'last']] } },
    ],
    ['missing("old").value = 1;', set('old', 'gone')],
    [
      'switchCostume(missing("old"));',
      { opcode: 'looks_switchcostumeto', inputs: { COSTUME: [1, 'm'] } },
      { m: menu('looks_costume', 'COSTUME', 'old') },
    ],
    [
      'createClone(missing("myself"));',
      { opcode: 'control_create_clone_of', inputs: { CLONE_OPTION: [1, 'm'] } },
      { m: menu('control_create_clone_of_menu', 'CLONE_OPTION', 'myself') },
    ],
    [
      'say(param("n"));',
      { opcode: 'looks_say', inputs: { MESSAGE: [2, 'b'] } },
      { b: { opcode: 'argument_reporter_string_number', fields: { VALUE: ['n'] } } },
    ],
    ['repeatWhile(null, () => {});', { opcode: 'control_while' }],
    [
      'call("gone %s", 1);',
      {
        opcode: 'procedures_call',
        mutation: { proccode: 'gone %s', argumentids: '["i"]' },
        inputs: { i: [1, [10, '1']] },
      },
    ],
    [
      'block("nights.stats_send", { HOW: field("now"), TO: menu("who", "me"), N: 1 });',
      { opcode: 'nights.stats_send', fields: { HOW: ['now'] }, inputs: { TO: [1, 'm'], N: [1, [4, '1']] } },
      { m: menu('nights.stats_menu_who', 'who', 'me') },
    ],
  ])('%s', (line, block, more) => {
    expect(statementOf(block, more)).toBe(line);
  });

  test.each([
    ['Score', 'id'],
    ['score', null],
    ['score', 'other'],
  ])('the field [%j, %j] finds its variable as the VM does', (name, id) => {
    expect(statementOf(set(name!, id!), {}, { variables: { id: ['score', 0] } })).toBe('score = 1;');
  });

  test('loose blocks and reporters are marked as loose', () => {
    const blocks: Target['blocks'] = { a: { opcode: 'looks_show', topLevel: true }, v: [12, 'n', 'n', 0, 0] };
    expect(pageOf({ blocks, variables: { n: ['n', 0] } })).toBe(
      'let n = 0;\n\nloose(() => {\n  show();\n});\n\nloose(n);\n',
    );
  });

  test('a comment on a missing block stays out of the page, and is kept', () => {
    const comments = { c: { blockId: 'gone', text: 'unseen', x: null } };
    expect(pageOf({ comments })).toBe('');
    expect(targetNamed(reopened(Snapshot.ofProject(storedProject({ comments }))), 'Cat').comments).toEqual(comments);
  });

  test("Gandi's marks on blocks and its frames survive as files", () => {
    const blocks = underFlag({ a: { opcode: 'looks_show', locked: true } });
    const frames = { f: { title: 'Start', blocks: ['hat'] } };
    const cat = targetNamed(reopened(Snapshot.ofProject(storedProject({ blocks, frames }))), 'Cat');
    expect(blocksOf(cat, 'looks_show')).toMatchObject([{ locked: true }]);
    expect([cat.frames, cat.blocks.hat]).toMatchObject([frames, { x: 10, y: 20 }]);
  });
});

describe('odd custom blocks', () => {
  test.each([
    ['null', false],
    [null, false],
    [false, false],
    [true, true],
    ['true', true],
  ])('warp stored as %j', (warp, isWarp) => {
    expect(pageOf({ blocks: definition('d', 'go', [], { warp }) }).includes('without screen refresh')).toBe(isWarp);
  });

  test('labels between inputs, %n, and two inputs with one name', () => {
    expect(pageOf({ blocks: definition('d', 'go %n to %s', ['a b', 'a b']) })).toBe(
      'function goToBlock(aB, aBInput) {\n  "define go {a b:number} to {a b}";\n}\n',
    );
  });

  test('the same block defined twice gives two functions', () => {
    expect(pageOf({ blocks: { ...definition('d', 'go', []), ...definition('e', 'go', []) } })).toBe(
      'function go() {}\n\nfunction goBlock() {\n  "define go";\n}\n',
    );
  });

  test('a new call uses the input ids of the definition that stays', () => {
    const snapshot = Snapshot.ofProject(storedProject({ blocks: definition('d', 'go %s', ['n']) }));
    const cat = targetNamed(edit(snapshot, { [CAT]: `${read(snapshot, CAT)} onFlag(() => { go(1); });` }), 'Cat');
    expect(Object.keys(blocksOf(cat, 'procedures_call')[0]!.inputs!)).toEqual(['in0']);
  });
});

test('names become identifiers, and clashes get aliases', () => {
  const variables: Target['variables'] = {
    a: ['分数', 1],
    b: ['High score', '2'],
    c: ['n', true],
    d: ['n', 0],
    e: ['shared', 0],
    f: ['', 0],
    g: ['☁ best', 5, true],
    h: ['class', 0],
    i: ['__proto__', 0],
  };
  expect(pageOf({ variables, lists: { a: ['n', ['x', 1]] } }, { variables: { a: ['shared', 0] } }).split('\n')).toEqual(
    [
      'let 分数 = 1;',
      'let highScore = variable("High score", 2);',
      'let n = true;',
      'let nVariable = variable("n", 0);',
      'let sharedVariable = variable("shared", 0);',
      'let myVariable = variable("", 0);',
      'let best = cloud("☁ best", 5);',
      'let classVariable = variable("class", 0);',
      'let __proto__ = 0;',
      'let nList = list("n", ["x", 1]);',
      '',
    ],
  );
});

test('a long expression is printed over several lines, and says the same', () => {
  const tests = Array.from({ length: 30 }, (_, at) => `items.item(${at + 1}) == x`).join(' || ');
  const written = withCatPage(`onFlag(() => { if (${tests}) show(); });`);
  const page = read(printed(written), CAT);
  expect(Math.max(...page.split('\n').map((line) => line.length))).toBeLessThan(140);
  expect(page.replace(/\s+/g, ' ')).toContain(tests);
  expect(targetNamed(withCatPage(page), 'Cat').blocks).toEqual(targetNamed(written, 'Cat').blocks);
});
