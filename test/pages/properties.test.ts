import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BLOCKS, LITERAL_SHADOWS, type Argument, type Block as BlockInfo } from '../../src/blocks/index.ts';
import { definitionBlock } from '../../src/pages/functions.ts';
import type { Project, Target } from '../../src/project/model.ts';
import {
  makeBlock,
  scriptsOf,
  shownIn,
  writeScripts,
  type Block,
  type Field,
  type Input,
} from '../../src/project/scripts/index.ts';
import { Snapshot } from '../../src/workspace/files/snapshot.ts';
import { bareTarget, CAT, errorsOf, printed, read, reopened, withCatPage } from '../support/pages.ts';

const SETTINGS = { seed: 20_240_607, numRuns: 300 };

const AWKWARD = [
  '',
  ' ',
  'x',
  'X',
  'move',
  'Math',
  'edge',
  'let',
  '__proto__',
  'constructor',
  '分数',
  'a b',
  'aB',
  '1',
  '1.0',
  '-5',
  '007',
  'Infinity',
  '#ff0000',
  'con',
  'a/b',
  '..',
  '*/',
  '"',
  '\\',
  '{a:number}',
  'a\r\nb',
  'a\n\nb ',
  '\u2028',
  '\ud800',
];
const words = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom(...AWKWARD) },
  fc.string({ unit: 'binary', maxLength: 5 }),
);
const comment = fc.option(fc.record({ text: words }), { nil: undefined, freq: 2 });

const DATA = { variable: ['v0', 'v1', 'v2'], list: ['l0', 'l1'] };
const OWN_SYNTAX = /^procedures_/;

function fieldFor({ names, choices }: Extract<Argument, { choices: unknown }>): fc.Arbitrary<Field> {
  if (names === 'variable' || names === 'list') return fc.constantFrom(...DATA[names]).map((id) => ({ value: id, id }));
  return fc.oneof(words, ...choices.slice(0, 3).map(({ value }) => fc.constant(value))).map((value) => ({ value }));
}

const { stack, hat } = fc.letrec<{ reporter: Block; stack: Block[]; hat: Block; statement: Block }>((tie) => {
  const depthIdentifier = 'blocks';
  const sometimes = (empty: fc.Arbitrary<Input | undefined>, full: fc.Arbitrary<Block[]>) =>
    fc.oneof({ depthIdentifier, maxDepth: 5 }, empty, {
      weight: 2,
      arbitrary: full.map((blocks): Input | undefined => (blocks.length ? { blocks } : undefined)),
    });
  const shadow = (opcode: string, name: string, field: fc.Arbitrary<Field>) =>
    field.map((it): Input => ({ blocks: [], shadow: makeBlock(opcode, {}, { [name]: it }) }));
  const reporter = tie('reporter').map((block) => [block]);
  const inputFor = (argument: Argument) => {
    if (argument.kind === 'menu')
      return sometimes(shadow(argument.shadow, argument.field, fieldFor(argument)), reporter);
    if (argument.kind !== 'literal')
      return sometimes(fc.constant(undefined), argument.kind === 'substack' ? tie('stack') : reporter);
    const { opcode, field } = LITERAL_SHADOWS[argument.type];
    return sometimes(
      shadow(
        opcode,
        field,
        words.map((value) => ({ value })),
      ),
      reporter,
    );
  };
  const blockFor = ({ opcode, args }: Pick<BlockInfo, 'opcode' | 'args'>) =>
    fc.record({
      opcode: fc.constant(opcode),
      comment,
      fields: fc.record(
        Object.fromEntries(args.flatMap((it) => (it.kind === 'field' ? [[it.name, fieldFor(it)]] : []))),
      ),
      inputs: fc
        .record(Object.fromEntries(args.flatMap((it) => (it.kind === 'field' ? [] : [[it.name, inputFor(it)]]))))
        .map((inputs) => Object.fromEntries(Object.entries(inputs).filter(([, input]) => input))),
    }) as fc.Arbitrary<Block>;
  // Blocks with a syntax of their own are the likeliest to go wrong, and each block is also tried as an unknown one.
  const anyOf = (...shapes: string[]) => {
    const infos = BLOCKS.filter(({ shape, opcode }) => shapes.includes(shape) && !OWN_SYNTAX.test(opcode));
    const unknown = infos.map((info) => ({ ...info, opcode: `other_${info.opcode}` }));
    const groups = [
      infos,
      infos.filter(({ name }) => !name || name === 'join'),
      infos.filter(({ name }) => !name),
      unknown,
    ];
    return fc.oneof(...groups.filter((group) => group.length).map((group) => fc.oneof(...group.map(blockFor))));
  };
  return {
    reporter: anyOf('reporter', 'boolean'),
    statement: anyOf('stack', 'cap'),
    hat: anyOf('hat'),
    stack: fc.array(tie('statement'), { maxLength: 3 }),
  };
});

const definition = fc
  .tuple(words, fc.array(fc.tuple(fc.constantFrom('%s', '%n', '%b'), words), { maxLength: 3 }), fc.boolean())
  .map(([label, inputs, warp]) =>
    definitionBlock({
      proccode: [label, ...inputs.map(([type]) => type)].join(' '),
      argumentIds: inputs.map((_, at) => `in${at}`),
      argumentNames: inputs.map(([, name]) => name),
      warp,
      flags: {},
    }),
  );

const projects = fc
  .record({
    sprite: words,
    names: fc.array(words, { minLength: 5, maxLength: 5 }),
    value: words,
    scripts: fc.array(
      fc.tuple(
        fc.oneof(
          hat.map((it) => [it]),
          definition.map((it) => [it]),
          stack,
        ),
        stack,
      ),
      { maxLength: 3 },
    ),
  })
  .map(({ sprite, names: [a, b, c, d, e], value, scripts }): Project => {
    const stage = bareTarget('Stage', { variables: { v0: [a!, value] }, lists: { l0: [b!, [value, 1]] } });
    const own = bareTarget(sprite, { variables: { v1: [c!, 0], v2: [d!, 0] }, lists: { l1: [e!, []] } });
    const trees = scripts.map((parts) => ({ blocks: parts.flat() })).filter(({ blocks }) => blocks.length);
    return { json: { targets: [stage, writeScripts(own, trees)], monitors: [], extensions: [] }, assets: new Map() };
  });

/** All that can be seen of a target, worked out without the code that compares scripts. */
function visible(target: Target) {
  const stackOf = (blocks: Block[]): unknown[] =>
    blocks.map(({ opcode, fields, inputs, comment: note, mutation }) => {
      if (/^(math_|text$|colour_)/.test(opcode)) return Object.values(fields)[0]!.value;
      if (opcode === 'procedures_prototype') return [mutation!.proccode, mutation!.argumentnames, mutation!.warp];
      const seen = Object.entries(fields).map(([name, { value, id }]) => [
        name,
        /^(VARIABLE|LIST)$/.test(name) ? id : value,
      ]);
      const held = Object.entries(inputs).map(([name, input]) => [name, stackOf(shownIn(input))]);
      return { opcode, note: note?.text, ...Object.fromEntries([...seen, ...held]) };
    });
  const { name, variables, lists } = target;
  return { name, variables, lists, scripts: scriptsOf(target).map(({ x, y, blocks }) => [x, y, stackOf(blocks)]) };
}

test('any scripts with any names come back from their files as they were', () => {
  fc.assert(
    fc.property(projects, (project) => {
      const again = reopened(Snapshot.ofProject(project)).project;
      expect(again.json.targets.map(visible)).toEqual(project.json.targets.map(visible));
    }),
    SETTINGS,
  );
});

const PAGE = `// Notes

let lives = variable("my lives", 3);
function hop(h) {
  "define hop {h} high";
  repeat(h, () => { changeY(-1.5); }); // down
}
onKey("space", () => {
  for (x = 1; x <= items.length; x++) if (touching("Dog") && !mouseDown()) hop(items.item(x) % 2); else say(\`a\${lives}\`);
  block("ext_go", { A: menu("m", "v"), B: field("f"), C: shadow("s", {}) }, { k: [1] });
  call("far %s", missing("z").value);
});`;
const TOKENS = PAGE.match(/\w+|"[^"]*"|\s+|=>|./g)!;
const STRANGERS = [
  '',
  'null',
  '...x',
  '[]',
  '{}',
  '() => 1',
  'Math',
  '__proto__',
  '?.',
  '1n',
  '/a/',
  'this',
  'async ',
  'new ',
  '/* c */',
  '\n// c\n',
];

test('a mangled page gets diagnostics or compiles to something that prints, and never crashes', () => {
  const change = fc.tuple(fc.nat(TOKENS.length - 1), fc.constantFrom(...new Set(TOKENS), ...STRANGERS));
  fc.assert(
    fc.property(fc.array(change, { minLength: 1, maxLength: 2 }), (changes) => {
      const snapshot = withCatPage(changes.reduce((tokens, [at, token]) => tokens.with(at, token), TOKENS).join(''));
      for (const finding of snapshot.diagnostics)
        expect(finding).toMatchObject({ file: CAT, line: expect.any(Number) });
      if (errorsOf(snapshot).length) return;
      const page = read(printed(snapshot), CAT);
      expect(read(printed(withCatPage(page)), CAT)).toBe(page);
    }),
    { ...SETTINGS, numRuns: 1500 },
  );
});
