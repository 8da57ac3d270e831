// Reads and sets the parts of records and arrays. Where they are stored is decided later.
import { suggest } from '../../../base/nearest.ts';
import { ANY, ARRAY, BOOLEAN, NOTHING, NUMBER, TEXT } from '../../kinds.ts';
import type { Scope } from '../../scope.ts';
import { quote } from '../../syntax.ts';
import { LEFT_OUT, NO_NEW_KEYS } from '../advice.ts';
import { fieldIn, isInRange } from '../infer/members.ts';
import { arrayIn, recordIn, shapesIn, spellsUndefined, typeOf, type Shape, type Type } from '../infer/types.ts';
import type { List, Node, NodeOf } from '../ir/index.ts';
import {
  and,
  equals,
  halt,
  holds,
  listBlock,
  literal,
  make,
  mathBlock,
  not,
  offset,
  op,
  read,
  typed,
  until,
} from '../ir/index.ts';
import { HALTS } from '../signals.ts';
import { field, fieldType, onShape, settledKeys, storedKeys } from './layout.ts';
import { noValue, undefinedAs, type Steps } from './steps.ts';
import { describe, refuseMix } from './values.ts';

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

/** A key that varies reaches only fields. A page that writes a getter's name as text is sure to want more. */
function noGetter(steps: Steps, { sites }: Shape, key: Node): Node {
  const methods = new Set(sites.flatMap((it) => [...(it.class?.methods.keys() ?? [])]));
  const getters = [...methods].flatMap((it) => (it.startsWith('get ') ? it.slice(4) : []));
  const kept = getters.length ? steps.keep(key, 'key') : key;
  for (const name of getters) {
    if (["'", '"'].some((mark) => steps.at.source.text.includes(mark + name + mark)))
      steps.refuse('unsupported', HALTS.getter + name);
    steps.when(equals(kept, name), () => steps.add(...halt(literal(HALTS.getter + name))));
  }
  return kept;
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
  return itemAt(
    steps,
    record,
    object,
    placeOf(steps, record, node.inRange ? key! : noGetter(steps, record, key!)),
    type,
  );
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
      'A record cannot get new keys. Use a Map: const counts = new Map(); counts.set(key, (counts.get(key) ?? 0) + 1);',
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
