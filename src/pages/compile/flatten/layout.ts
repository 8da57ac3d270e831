// What is stored of each record, and how one tells its sort.
import { remembered } from '../../../base/lazy.ts';
import { NUMBER } from '../../kinds.ts';
import { keysOf } from '../infer/members.ts';
import { CLASS_FIELD, typeOf, type Shape, type Site, type Type } from '../infer/types.ts';
import type { ListOperation, Node } from '../ir/index.ts';
import { equals, literal, make, or } from '../ir/index.ts';

export const onShape = (shape: Shape, operation: ListOperation, args: Node[], inRange = true, type?: Type): Node =>
  make(
    { kind: 'list', operation, inRange, shape },
    args,
    [],
    type ?? (operation === 'item' ? shape.items : typeOf(NUMBER)),
  );

/** Inference is over, so shapes no longer change. */
export const settledKeys = remembered(keysOf);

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

export const sortOf = (shape: Shape, site: Site) =>
  sortsOf(shape).findIndex((it) => likenessOf(it) === likenessOf(site)) + 1;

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
