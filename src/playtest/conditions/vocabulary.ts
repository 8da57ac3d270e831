// The functions of conditions, and the properties of sprites and clones.
import { suggest } from '../../base/nearest.ts';
import { SCRATCH_KEYS, scratchKey } from '../../blocks/keys.ts';
import { literal, type Expression } from '../../driver/conditions/expression.ts';
import { MATHS } from '../../driver/conditions/functions.ts';
import { stringText } from '../../pages/compile/literals.ts';
import { uniqueName, type Target } from '../../project/model.ts';
import type { Data } from '../../project/scripts/index.ts';
import { OF_ANY_GROUP } from './methods.ts';
import type { Named } from './names.ts';
import { byName, inAnyCase, member, node, term, values, type Kind, type Term, type Use, type Word } from './term.ts';
import { arrayOf, RAW, typed } from './types.ts';

type Op = Expression['op'];

export const spriteTerm = (target: Target): Term => ({
  ...(target.isStage ? term('sprite', 'stage') : term('sprite', 'sprite', literal(target.name))),
  target,
});

export function dataTerm({ expression, target }: Term, { kind, name, stored }: Named): Term {
  const data = node('data', expression, literal(kind === 'list' ? 'list' : ''), literal(name));
  const type = stored ? { ...stored.type, layouts: stored.layouts } : kind === 'list' ? arrayOf(RAW) : RAW;
  return { ...typed(type, 'read'), home: target, expression: { ...node('read', data), ...(stored && { stored }) } };
}

function namedData(use: Use, owner: Term, kind: Data['kind']): Term {
  const all = use.names.allIn(owner.target!).filter((data) => data.kind === kind);
  const name = inAnyCase(
    use.text(0),
    all.map((data) => data.name),
  );
  const data = all.find((it) => it.name === name);
  return data ? dataTerm(owner, data) : use.otherwise(0, kind, owner);
}

function costume(use: Use, { expression, target }: Term): Term {
  if (use.args.length && use.choice(0, 'choice', ['name', 'number']) === 'number') {
    return term('value', 'costumeNumber', expression);
  }
  const choices = { noun: target!.isStage ? 'backdrop' : 'costume', names: target!.costumes.map(({ name }) => name) };
  return { ...term('text', 'costume', expression), choices };
}

function played(use: Use, targets: Target[], ...by: Expression[]): Term {
  const sounds = targets.flatMap((target) => target.sounds.map(({ name }) => name));
  return term('count', 'played', literal(use.choice(0, 'sound', sounds)), ...by);
}

const PLACES = new Map(Object.entries({ edge: '_edge_', 'mouse pointer': '_mouse_' }));

function touching(use: Use, { expression }: Term): Term {
  const place = PLACES.get(stringText(use.args[0]) ?? '');
  return place
    ? term('boolean', 'touchingPlace', expression, literal(place))
    : term('boolean', 'touching', expression, use.sprite(0));
}

function colour(use: Use): Expression {
  const [, digits] = /^#([\da-f]{3}|[\da-f]{6})$/i.exec(use.text(0)) ?? use.fail('Write a colour such as "#ff8800".');
  return literal(parseInt(digits!.length === 3 ? digits!.replace(/./g, '$&$&') : digits!, 16));
}

function key(use: Use): Expression {
  const typed = use.text(0);
  const name = typed === 'any' ? typed : scratchKey(typed);
  return literal(name ?? use.fail(`There is no key ${JSON.stringify(typed)}. ${suggest(typed, SCRATCH_KEYS)}`));
}

function isShown(use: Use): Term {
  const { op, args } = use.term(0).expression;
  return op === 'read'
    ? term('boolean', 'isShown', args[0]!)
    : use.fail('Write isShown(score), with a variable or list.');
}

/** Whether it looks at the item of a function around it, which has one of the first `slots`. */
const readsEach = ({ op, args, value }: Expression, slots: number): boolean =>
  op === 'each' ? Number(value) < slots : args.some((it) => readsEach(it, slots));

function before(use: Use): Term {
  const found = use.term(0);
  const { kind, choices, target, type } = found;
  const value = target ? undefined : use.value(0);
  const isText = value?.op === 'listText';
  if (!value || readsEach(value, use.slots) || (!isText && (kind === 'record' || kind === 'list')))
    use.fail(
      'before() takes one value, such as before(Basket.x) or before(items.length), and no clone, record or array.',
    );
  return isText ? typed(RAW, 'before', value) : { ...term(kind, 'before', value), choices, type };
}

const plain = (usage: string, kind: Kind, op: Op): Word<void> => [usage, (use) => term(kind, op, ...values(use))];
const ofText = (usage: string, kind: Kind, op: Op): Word<void> => [
  usage,
  (use) => term(kind, op, ...use.args.map((_, at) => use.spelled(at))),
];

export const FUNCTIONS = byName<void>([
  ['sprite(name)', (use) => spriteNamed(use)],
  ['variable(name)', (use) => namedData(use, spriteTerm(use.names.stage), 'variable')],
  ['list(name)', (use) => namedData(use, spriteTerm(use.names.stage), 'list')],
  ['backdrop(choice?)', (use) => costume(use, spriteTerm(use.names.stage))],
  ['isShown(variable)', isShown],
  ['before(value)', before],
  ['sent(message)', (use) => term('count', 'sent', literal(use.choice(0, 'message', use.names.messages)))],
  ['played(sound)', (use) => played(use, use.names.targets)],
  ['keyPressed(key)', (use) => term('boolean', 'keyPressed', key(use))],
  ['Number(value)', (use) => term('value', '-', use.value(0), literal(0))],
  ['String(value)', (use) => term('text', 'join', use.spelled(0))],
  plain('said(words)', 'boolean', 'said'),
  plain('running()', 'count', 'running'),
  plain('asking()', 'boolean', 'asking'),
  plain('question()', 'text', 'question'),
  plain('answer()', 'text', 'answer'),
  plain('mouseDown()', 'boolean', 'mouseDown'),
  ...(['mouseX', 'mouseY', 'timer', 'frame', 'time'] as const).map((name) => plain(`${name}()`, 'value', name)),
  ofText('join(a, b…)', 'text', 'join'),
  plain('letterOf(number, text)', 'text', 'letterOf'),
  plain('lengthOf(text)', 'value', 'lengthOf'),
  plain('contains(text, part)', 'boolean', 'contains'),
  ...Object.keys(MATHS).map((name): Word<void> => [
    `${name}(x)`,
    (use) => term('value', 'maths', literal(name), use.value(0)),
  ]),
]);

export function spriteNamed(use: Use, at = 0): Term {
  const { targets } = use.names;
  const names = targets.map((target) => uniqueName(target, targets));
  const name = inAnyCase(use.text(at), names);
  return name === undefined ? use.otherwise(at, 'sprite') : spriteTerm(targets[names.lastIndexOf(name)]!);
}

const EFFECTS = ['color', 'fisheye', 'whirl', 'pixelate', 'mosaic', 'brightness', 'ghost'];
const ROTATION_STYLES = { noun: 'rotation style', names: ['all around', 'left-right', "don't rotate"] };

const OF_ANY_TARGET: Word<Term>[] = [
  ['variable(name)', (use, owner) => namedData(use, owner, 'variable')],
  ['list(name)', (use, owner) => namedData(use, owner, 'list')],
  [
    'effect(name)',
    (use, owner) => term('value', 'effect', owner.expression, literal(use.choice(0, 'effect', EFFECTS))),
  ],
  ['said(words)', (use, owner) => term('boolean', 'said', use.value(0), owner.expression)],
  ['played(sound)', (use, owner) => played(use, [owner.target!], owner.expression)],
  member('volume', 'value', 'volume'),
  member('running', 'count', 'running'),
];

export const OF_STAGE = byName<Term>([...OF_ANY_TARGET, ['backdrop(choice?)', costume]]);

export const OF_SPRITE = byName<Term>([
  ...(['x', 'y', 'direction', 'size', 'layer'] as const).map((name) => member(name, 'value', name)),
  member('xPosition', 'value', 'x'),
  member('yPosition', 'value', 'y'),
  member('visible', 'boolean', 'visible'),
  member('saying', 'text', 'saying'),
  ['costume(choice?)', costume],
  ['rotationStyle', (_, owner) => ({ ...term('text', 'rotationStyle', owner.expression), choices: ROTATION_STYLES })],
  ['clones', (_, { expression, target }) => ({ ...term('clones', 'clones', expression), target })],
  ['touching(sprite)', touching],
  ['touchingColor(colour)', (use, owner) => term('boolean', 'touchingColor', owner.expression, colour(use))],
  ['distanceTo(sprite)', (use, owner) => term('value', 'distanceTo', owner.expression, use.sprite(0))],
  ...OF_ANY_TARGET,
]);

const oneOf = ({ target }: Term, expression: Expression): Term => ({ kind: 'clone', expression, target });

export const OF_CLONES = byName<Term>([
  ...OF_ANY_GROUP,
  ['any(test)', byName(OF_ANY_GROUP).get('some')![1]],
  ...(['lowest', 'highest'] as const).map((op): Word<Term> => [
    `${op}(measure?)`,
    (use, clones) =>
      oneOf(clones, use.over(op, clones, use.args.length ? 'value' : (each) => node('y', each)).expression),
  ]),
  [
    'nearest(sprite)',
    (use, clones) => {
      return oneOf(clones, use.over('lowest', clones, (each) => node('distanceTo', each, use.sprite(0))).expression);
    },
  ],
  ...(['oldest', 'newest'] as const).map((op): Word<Term> => [
    `${op}()`,
    (_, clones) => oneOf(clones, node(op, clones.expression)),
  ]),
]);
