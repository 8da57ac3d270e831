// Every function and property that a condition can use.
import { suggest } from '../../base/nearest.ts';
import { SCRATCH_KEYS, scratchKey } from '../../blocks/keys.ts';
import { literal, type Expression } from '../../driver/conditions/expression.ts';
import { MATHS } from '../../driver/conditions/values.ts';
import { stringText } from '../../pages/compile/literals.ts';
import { uniqueName, type Target } from '../../project/model.ts';
import { dataOf, type Data } from '../../project/scripts/index.ts';
import { asTyped, inAnyCase, term, type Kind, type Term, type Use, type Word } from './term.ts';

type Op = Expression['op'];

const byName = <Owner>(words: Word<Owner>[]) => new Map(words.map((word) => [word[0].split('(')[0]!, word]));
const values = (use: Use) => use.args.map((_, at) => use.value(at));
const node = (op: Op, ...args: Expression[]): Expression => ({ op, args });

export const spriteTerm = (target: Target): Term => ({
  ...(target.isStage ? term('sprite', 'stage') : term('sprite', 'sprite', literal(target.name))),
  target,
});

export const dataTerm = ({ expression }: Term, { kind, name }: Pick<Data, 'kind' | 'name'>): Term =>
  term(
    kind === 'list' ? 'list' : 'value',
    'read',
    node('data', expression, literal(kind === 'list' ? 'list' : ''), literal(name)),
  );

function namedData(use: Use, owner: Term, kind: Data['kind']): Term {
  const all = dataOf(owner.target!).filter((data) => data.kind === kind);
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

export const NO_LUCK = "A condition draws no random numbers, which would change the game's luck.";

const readsEach = ({ op, args }: Expression): boolean => op === 'each' || args.some(readsEach);

function before(use: Use): Term {
  const { kind, choices, target, expression } = use.term(0);
  if (target || readsEach(expression)) use.fail('before() takes one value, such as before(Basket.x), and no clone.');
  return { ...term(kind === 'list' ? 'value' : kind, 'before', use.value(0)), choices };
}

const plain = (usage: string, kind: Kind, op: Op): Word<void> => [usage, (use) => term(kind, op, ...values(use))];
const member = (usage: string, kind: Kind, op: Op): Word<Term> => [
  usage,
  (use, { expression }) => term(kind, op, expression, ...values(use)),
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
  ['Number(value)', (use) => term('value', '+', use.value(0), literal(0))],
  ['String(value)', (use) => term('text', 'join', use.value(0))],
  plain('said(words)', 'boolean', 'said'),
  plain('running()', 'count', 'running'),
  plain('asking()', 'boolean', 'asking'),
  plain('question()', 'text', 'question'),
  plain('answer()', 'text', 'answer'),
  plain('mouseDown()', 'boolean', 'mouseDown'),
  ...(['mouseX', 'mouseY', 'timer', 'frame', 'time'] as const).map((name) => plain(`${name}()`, 'value', name)),
  plain('join(a, b…)', 'text', 'join'),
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
const count = (use: Use, clones: Term) => node('length', use.over('filter', clones, 'condition'));
const some: Word<Term>[1] = (use, clones) => term('boolean', '>', count(use, clones), literal(0));

export const OF_CLONES = byName<Term>([
  member('length', 'count', 'length'),
  ['count(test)', (use, clones) => ({ kind: 'count', expression: count(use, clones) })],
  ['some(test)', some],
  ['any(test)', some],
  ['every(test)', (use, clones) => term('boolean', '==', count(use, clones), node('length', clones.expression))],
  ['filter(test)', (use, clones) => ({ ...clones, expression: use.over('filter', clones, 'condition') })],
  ...(['lowest', 'highest'] as const).map((op): Word<Term> => [
    `${op}(measure?)`,
    (use, clones) => oneOf(clones, use.over(op, clones, use.args.length ? 'value' : (each) => node('y', each))),
  ]),
  [
    'nearest(sprite)',
    (use, clones) => {
      return oneOf(
        clones,
        use.over('lowest', clones, (each) => node('distanceTo', each, use.sprite(0))),
      );
    },
  ],
  ...(['oldest', 'newest'] as const).map((op): Word<Term> => [
    `${op}()`,
    (_, clones) => oneOf(clones, node(op, clones.expression)),
  ]),
]);

const search = (usage: string, kind: Kind, op: Op): Word<Term> => [
  usage,
  (use, { expression }) => term(kind, op, expression, asTyped(use.value(0))),
];

function item(use: Use, { expression }: Term): Term {
  const place = use.value(0);
  if (place.value === 'random' || place.value === 'any') use.fail(NO_LUCK);
  return term('value', 'item', expression, place);
}

export const OF_LIST = byName<Term>([
  member('length', 'count', 'length'),
  ['item(number)', item],
  search('itemNumber(item)', 'count', 'itemNumber'),
  search('contains(item)', 'boolean', 'hasItem'),
  search('includes(item)', 'boolean', 'hasItem'),
]);

export const OF_TEXT = byName<Term>([
  member('length', 'count', 'lengthOf'),
  member('contains(part)', 'boolean', 'contains'),
  member('includes(part)', 'boolean', 'contains'),
]);
