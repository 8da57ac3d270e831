// Makes records and arrays.
import { ANY, ARRAY, RECORD, TEXT, UNDEFINED } from '../../kinds.ts';
import { NO_NEW_KEYS } from '../advice.ts';
import { alwaysHas, spreadKeys } from '../infer/members.ts';
import { publicKeys, CLASS_FIELD, recordIn, rootOf, shapesIn, typeOf, type Site } from '../infer/types.ts';
import type { Node, NodeOf, Variable } from '../ir/index.ts';
import { holds, literal, make, not, or, read } from '../ir/index.ts';
import { type Steps } from './steps.ts';
import { is } from './values.ts';

import { field, fieldType, isSort, onShape, sortOf, sortsOf, storedKeys } from './layout.ts';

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
    for (const name of spread ? spreadKeys(site, spread) : []) {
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

const methodNames = (site: Site) => [...(site.class?.methods.keys() ?? [])].map((it) => it.replace(/^[gs]et /, ''));

export function keysIn(steps: Steps, { site, hasMethods }: NodeOf<'keys'>, given: Node): Node {
  const shape = recordIn(given.type);
  if (given.type.kinds & (ARRAY | TEXT))
    return steps.refuse(
      'unsupported',
      'Only a record has keys here. Go through an array with for (const item of items).',
    );
  const gains = shape && [...shape.assigned].some((key) => !alwaysHas(shape, key));
  if (gains || shape?.sites.some(({ isUnsure }) => isUnsure))
    return steps.refuse('new-key', `Some of these records get keys later, so their keys are not known. ${NO_NEW_KEYS}`);
  if (!hasMethods && shape?.sites.some((it) => it.class && !it.class.construct))
    return steps.refuse(
      'unsupported',
      'The keys of this record include its methods, which are no values. Use a class.',
    );
  const [record, sorts] = [steps.keep(given), shape ? sortsOf(shape) : []];
  const visible = (it: Site) => [...publicKeys(it), ...(hasMethods ? methodNames(it) : [])].map((key) => literal(key));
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
