// Projects with any scripts and any names, for property tests.
import fc from 'fast-check';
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
import { bareTarget } from './pages.ts';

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

export const projects = fc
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
export function visible(target: Target) {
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
