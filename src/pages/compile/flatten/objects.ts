// Records and arrays, down to fields and list blocks. Where they are stored is decided later.
import { suggest } from '../../../base/nearest.ts';
import { BOOLEAN, ANY, ARRAY, NOTHING, NUMBER, RECORD, TEXT, UNDEFINED } from '../../kinds.ts';
import type { Scope } from '../../scope.ts';
import { quote } from '../../syntax.ts';
import { alwaysHas, fieldIn, isInRange, keysOf } from '../infer/members.ts';
import {
  shapesIn,
  arrayIn,
  CLASS_FIELD,
  recordIn,
  rootOf,
  spellsUndefined,
  typeOf,
  type Shape,
  type Site,
  type Type,
} from '../infer/types.ts';
import { and, block, equals, holds, listBlock, literal, make, not, offset, op, or, read, typed, until } from '../ir.ts';
import type { List, ListOperation, Node, NodeOf, Variable } from '../ir.ts';
import { LEFT_OUT, NO_NEW_KEYS } from '../lower/advice.ts';
import { HALTS } from '../signals.ts';
import { noValue, undefinedAs, type Steps } from './steps.ts';
import { describe, is, refuseMix } from './values.ts';
import { remembered } from '../../../base/lazy.ts';
import { mathBlock } from '../lower/built-ins.ts';

export const onShape = (shape: Shape, operation: ListOperation, args: Node[], inRange = true, type?: Type): Node =>
  make(
    { kind: 'list', operation, inRange, shape },
    args,
    [],
    type ?? (operation === 'item' ? shape.items : typeOf(NUMBER)),
  );

/** Inference is over, so shapes no longer change. */
const settledKeys = remembered(keysOf);

const likenessOf = remembered((site: Site) =>
  [
    site.class?.name,
    site.class && site.class.construct?.node.start,
    site.class && !site.class.construct && site.at.start,
    ...site.keys,
  ].join(),
);

/** One site for each sort of record in the shape. A record tells its sort by its number here. */
export const sortsOf = remembered(({ sites }: Shape): Site[] => [
  ...new Map(sites.map((it) => [likenessOf(it), it])).values(),
]);

const sortOf = (shape: Shape, site: Site) => sortsOf(shape).findIndex((it) => likenessOf(it) === likenessOf(site)) + 1;

/** What is stored of each record, in order. */
export const storedKeys = remembered((shape: Shape): string[] => [
  ...new Set([...settledKeys(shape), ...(shape.needsClass && sortsOf(shape).length > 1 ? [CLASS_FIELD] : [])]),
]);

export const fieldType = (shape: Shape, name: string): Type => shape.fields.get(name) ?? typeOf(NUMBER);

export function field(shape: Shape, record: Node, name: string): Node {
  const type = fieldType(shape, name);
  if (!shape.isKeyed) return make({ kind: 'field', name, shape }, [record], [], type);
  return onShape(shape, 'item', [record, literal(storedKeys(shape).indexOf(name) + 1)], true, type);
}

/** Whether a record was made by one of the sites that `accepts`. */
export function isSort(shape: Shape, record: Node, accepts: (site: Site) => boolean): Node {
  const tests = sortsOf(shape).map(
    (site, at) => [accepts(site), equals(field(shape, record, CLASS_FIELD), at + 1)] as const,
  );
  const wanted = tests.flatMap(([isWanted, test]) => (isWanted ? test : []));
  return wanted.length === tests.length ? literal(true) : wanted.reduce(or, literal(false));
}

/** Stops the game where Node would go on and Scratch cannot, so that it is never wrong in silence. */
export const halt = (message: Node): Node[] => [
  Object.assign(block('sensing_askandwait', [message]), { isHalt: true }),
  block('control_stop', [], { STOP_OPTION: { value: 'all' } }),
];

const keyLists = new WeakMap<Shape, Map<Scope, List>>();

/** The place of a key that varies, or 0. */
function placeOf(steps: Steps, shape: Shape, key: Node): Node {
  const { home } = steps.procedure;
  const lists = keyLists.get(shape) ?? keyLists.set(shape, new Map()).get(shape)!;
  const items = settledKeys(shape);
  const alike = (text: string) => (text.trim() && !Number.isNaN(Number(text)) ? Number(text) : text.toLowerCase());
  if (new Set(items.map(alike)).size < items.length)
    steps.refuse(
      'unsupported',
      'Two keys of this record differ only in letter case, and Scratch cannot tell them apart. Rename one.',
    );
  if (!lists.has(home)) lists.set(home, { name: `${shape.sites[0]!.name ?? 'record'} keys`, home, items });
  return listBlock('itemNumber', lists.get(home)!, key);
}

export function create(
  steps: Steps,
  site: Site,
  values: Node[],
  into?: Variable,
  more?: Pick<NodeOf<'new'>, 'keys' | 'saved'>,
): Node {
  const shape = rootOf(site.shape!);
  const type = { ...typeOf(site.kind === 'array' ? ARRAY : RECORD), [site.kind]: shape };
  // A value that looks at another object of this sort could be looking at the one that is about to be replaced.
  const looks = (it: Node) => it.kind === 'list' || it.kind === 'field' || shapesIn(it.type).includes(shape);
  const isDirect = into && !holds(values, looks);
  const target = isDirect ? into : { ...steps.temporary(type, `new ${site.name ?? site.kind}`), isConstant: true };
  steps.add(make({ kind: 'new', site, target, ...more }, values));
  return read(target);
}

export function newObject(steps: Steps, node: NodeOf<'new'>, given: Node[], into?: Variable): Node {
  const { site, keys } = node;
  const shape = rootOf(site.shape!);
  if (!keys)
    return create(
      steps,
      site,
      steps.inOrder(given, (it) => steps.convert(it, shape.items)),
      into,
      { saved: node.saved },
    );
  const values = new Map([[CLASS_FIELD, literal(sortOf(shape, site))]]);
  const kept =
    keys.includes(undefined) || keys.join() !== storedKeys(shape).join() ? given.map((it) => steps.keep(it)) : given;
  keys.forEach((key, at) => {
    const [value, spread] = [kept[at]!, recordIn(kept[at]!.type)];
    if (key !== undefined) return void values.set(key, value);
    if (value.type.kinds & (ARRAY | TEXT))
      steps.refuse('unsupported', 'Only a record can be spread into a record. Name each field.');
    const mayBeAbsent = (value.type.kinds & ANY & ~RECORD) !== 0;
    for (const name of spread ? settledKeys(spread) : []) {
      const [own, earlier] = [field(spread!, value, name), values.get(name)];
      if (!mayBeAbsent && (!earlier || alwaysHas(spread!, name))) values.set(name, own);
      else {
        const chosen = steps.temporary(fieldType(shape, name), name);
        const lacks = alwaysHas(spread!, name) ? literal(false) : is(steps, own, UNDEFINED);
        steps.when(
          or(not(is(steps, value, RECORD)), lacks),
          () => steps.assign(chosen, earlier ?? literal(undefined)),
          () => steps.assign(chosen, own),
        );
        values.set(name, read(chosen));
      }
    }
  });
  const stored = (name: string) => steps.convert(values.get(name) ?? literal(undefined), fieldType(shape, name));
  const isSetByConstructor = (name: string) =>
    !shape.isKeyed && site.unset && site.keys.has(name) && !site.unset.has(name);
  const filled = storedKeys(shape).filter((name) => !isSetByConstructor(name));
  return create(steps, site, steps.inOrder(filled, stored), into, { keys: filled });
}

export function keysIn(steps: Steps, { site }: NodeOf<'keys'>, given: Node): Node {
  const shape = recordIn(given.type);
  if (given.type.kinds & (ARRAY | TEXT))
    return steps.refuse(
      'unsupported',
      'Only a record has keys here. Go through an array with for (const item of items).',
    );
  const gains = shape && [...shape.assigned].some((key) => !alwaysHas(shape, key));
  if (gains || shape?.sites.some(({ isUnsure }) => isUnsure))
    return steps.refuse('new-key', `Some of these records get keys later, so their keys are not known. ${NO_NEW_KEYS}`);
  const [record, sorts] = [steps.keep(given), shape ? sortsOf(shape) : []];
  const visible = ({ keys }: Site) => [...keys].filter((key) => !key.startsWith('#')).map((key) => literal(key));
  if (sorts.length === 1) return create(steps, site, visible(sorts[0]!));
  const keys = create(steps, site, []);
  for (const sort of sorts) {
    const adds = visible(sort).map((key) => onShape(rootOf(site.shape!), 'add', [keys, key]));
    steps.when(
      isSort(shape!, record, (it) => it === sort),
      () => steps.add(...adds),
    );
  }
  return keys;
}

function refuseField(steps: Steps, { kinds }: Type, shape: Shape | undefined, name: string): Node {
  if (!(kinds & ANY & ~NOTHING)) return noValue();
  const message = shape
    ? `This record has no field ${quote(name)}. ${suggest(name, settledKeys(shape))} ${NO_NEW_KEYS}`
    : `This is ${kinds & ARRAY ? 'an array' : describe(kinds)}, which has no field ${quote(name)}.`;
  const isMethod = !shape || shape.sites.some((site) => site.class?.methods.has(name));
  const advice = LEFT_OUT.get(name) ?? 'If it is a method, call it with brackets.';
  return steps.refuse('unknown-field', isMethod ? `${message} ${advice}` : message);
}

/** Scratch gives empty text past the end, which will not do where undefined is a word. */
function itemAt(steps: Steps, shape: Shape, object: Node, place: Node, type: Type): Node {
  if (!spellsUndefined(type)) return onShape(shape, 'item', [object, place], false, type);
  const [items, at, item] = [steps.keep(object), steps.keep(place, 'place'), steps.temporary(type, 'item')];
  steps.when(
    and(op('gt', at, literal(0)), not(op('gt', at, onShape(shape, 'length', [items])))),
    () =>
      steps.assign(item, onShape(shape, 'item', [items, at], true, spellsUndefined(shape.items) ? type : shape.items)),
    () => steps.assign(item, literal(undefined)),
  );
  return read(item);
}

/** From 1. Text, undefined and fractions name no item. `type` is what inference knows of the index. */
function placeIn(steps: Steps, index: Node, { kinds, isFractional }: Type): Node {
  if (!(kinds & ANY & ~NUMBER) && !isFractional) return offset(index, 1);
  if (!(kinds & (NUMBER | TEXT))) return literal(0);
  const kept = steps.keep(index, 'index');
  return op('multiply', op('add', kept, literal(1)), op('equals', kept, mathBlock('', kept)));
}

export function get(steps: Steps, node: NodeOf<'get'>, [object, key]: [Node, Node?]): Node {
  const { type, name } = node;
  const { kinds } = object.type;
  const [record, array] = [recordIn(object.type), arrayIn(object.type)];
  const fixed = fieldIn(node);
  const isField = record && (fixed === undefined || settledKeys(record).includes(fixed));
  if (name === undefined && record?.sites.some((site) => site.class?.methods.has('each')))
    return steps.refuse(
      'unsupported',
      'A Map or a Set has no [ ]. Use its get or has, or make an array of it: [...items].',
    );
  if (name === undefined || name === 'length') {
    if ([isField, array, kinds & TEXT].filter(Boolean).length > 1) return refuseMix(steps, kinds);
    if (name && array) return onShape(array, 'length', [object]);
    if (name && !record) return op('length', object);
    if (array && isInRange(node, array)) return onShape(array, 'item', [object, offset(key!, 1)], true, type);
    if (array)
      return itemAt(
        steps,
        array,
        ...(steps.inOrder([object, key!], (it, at) => (at ? placeIn(steps, it, node.args[1]!.type) : it)) as [
          Node,
          Node,
        ]),
        type,
      );
    if (kinds & TEXT) return typed(op('letter_of', placeIn(steps, key!, node.args[1]!.type), object), type);
  }
  if (!isField)
    return record && (node.isOptional || name === undefined || record.sites.some(({ isBlind }) => isBlind))
      ? steps.convert(literal(undefined), type)
      : refuseField(steps, object.type, record, fixed ?? '[…]');
  if (fixed !== undefined) return field(record, object, fixed);
  return itemAt(steps, record, object, placeOf(steps, record, key!), type);
}

function resize(steps: Steps, shape: Shape, items: Node, length: Node, shrinks: boolean): Node[] {
  const now = () => onShape(shape, 'length', [items]);
  const grow = until(op('gt', now(), offset(length, -1)), [
    onShape(shape, 'add', [items, literal(undefinedAs(shape.items))]),
  ]);
  return shrinks ? [until(not(op('gt', now(), length)), [onShape(shape, 'delete', [items, now()])]), grow] : [grow];
}

function putByKey(steps: Steps, node: NodeOf<'put'>, shape: Shape, [record, key, value]: Node[]): void {
  if (!node.inRange && (shape.missesKeys || !settledKeys(shape).length))
    return void steps.refuse(
      'new-key',
      'A record cannot get new keys. Use a Map: new Map(), and then get, set and has.',
    );
  const place = steps.keep(placeOf(steps, shape, key!), 'place');
  if (!node.inRange) {
    const message = op('join', literal(HALTS.newKey), key!);
    steps.when(equals(place, 0), () => steps.add(...halt(message)));
  }
  steps.add(onShape(shape, 'replace', [record!, place, steps.convert(value!, shape.items)], false));
}

export function put(steps: Steps, node: NodeOf<'put'>, given: Node[]): void {
  const { type } = given[0]!;
  const [record, array, name] = [recordIn(type), arrayIn(type), fieldIn(node)];
  if (record && array) return void refuseMix(steps, type.kinds);
  if (record && name === undefined)
    return putByKey(
      steps,
      node,
      record,
      given.map((it) => steps.keep(it)),
    );
  const isField = record && settledKeys(record).includes(name!);
  if (!isField && !(array && (node.name ?? 'length') === 'length'))
    return void refuseField(steps, type, record, name ?? '[…]');
  const stored = record ? fieldType(record, name!) : node.name ? typeOf(NUMBER) : array!.items;
  const parts = steps.inOrder(given, (it, at) => (at === given.length - 1 ? steps.convert(it, stored) : it));
  const [object, value] = [parts[0]!, parts.at(-1)!];
  if (record?.isKeyed)
    steps.add(onShape(record, 'replace', [object, literal(storedKeys(record).indexOf(name!) + 1), value]));
  else if (record) steps.add(make({ kind: 'setField', name: name!, shape: record }, [object, value]));
  else if (node.name) {
    if (value.kind === 'literal' && value.value === 0) steps.add(onShape(array!, 'clear', [object]));
    else steps.add(...resize(steps, array!, steps.keep(object), steps.keep(value, 'length'), true));
  } else if (isInRange(node, array!))
    steps.add(onShape(array!, 'replace', [object, offset(parts[1]!, 1), value], false));
  else {
    // The holes that this makes read as they did before they were there. Only the length differs.
    const settled = (it: Node) =>
      holds([it], (part) =>
        part.kind === 'list' ? part.operation !== 'item' : part.kind === 'block' && part.opcode === 'operator_random',
      )
        ? steps.keep(it)
        : it;
    const [items, place, item] = steps.inOrder([object, parts[1]!, value], (it, at) =>
      settled(at === 1 ? placeIn(steps, it, node.args[1]!.type) : it),
    ) as [Node, Node, Node];
    steps.add(...resize(steps, array!, items, place, false), onShape(array!, 'replace', [items, place, item], false));
  }
}

export function listOperation(steps: Steps, node: NodeOf<'list'>, given: Node[]): Node | undefined {
  const { operation, inRange, type } = node;
  const shape = arrayIn(given[0]!.type);
  if (!shape) return undefined;
  const searches = operation === 'contains' || operation === 'itemNumber';
  const takesItem = searches || operation === 'add' || operation === 'insert' || operation === 'replace';
  const args = steps.inOrder(given, (it, at) =>
    takesItem && at === given.length - 1 ? steps.convert(it, shape.items) : it,
  );
  if (operation === 'show' && shapesIn(shape.items).length)
    return steps.refuse(
      'not-a-list',
      'Scratch can show only a list of numbers or text. Fill another list with text for each item, and show that.',
    );
  const kinds = shape.items.kinds | (args[1]?.type.kinds ?? 0);
  // Scratch's search takes true for 1, and JavaScript's does not.
  if (searches && inRange && kinds & BOOLEAN && kinds & NUMBER) return refuseMix(steps, kinds);
  return onShape(shape, operation, args, !!inRange, type);
}
