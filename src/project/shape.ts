// The least that project.json must be for anything to read it. Whether an editor would open it is for `check` to say.
import { isRecord } from '../base/json-check.ts';

/** The keys that lead to the first part in a wrong shape, if there is one. */
type Shape = (value: unknown) => string[] | undefined;

const is =
  (test: (value: unknown) => boolean): Shape =>
  (value) =>
    test(value) ? undefined : [];

const plain = is((value) => typeof value !== 'object' || value === null);
/** Extensions put objects and arrays into variables and lists. */
const anything = is(() => true);
const text = is((value) => typeof value === 'string');

const optional =
  (shape: Shape): Shape =>
  (value) =>
    value == null ? undefined : shape(value);

const listOr =
  (list: Shape, other: Shape): Shape =>
  (value) =>
    (Array.isArray(value) ? list : other)(value);

/** Each item has the shape `item`, but for the first few, which have their own. */
const listOf =
  (item: Shape, ...first: Shape[]): Shape =>
  (value) => {
    if (!Array.isArray(value)) return [];
    for (let at = 0; at < value.length || at < first.length; at++) {
      const fault = (first[at] ?? item)(value[at]);
      if (fault) return [String(at), ...fault];
    }
    return undefined;
  };

const tableOf =
  (item: Shape): Shape =>
  (value) => {
    if (!isRecord(value)) return [];
    for (const key in value) {
      const fault = item(value[key]);
      if (fault) return [key, ...fault];
    }
    return undefined;
  };

/** Keys that are not named may hold anything. */
function record(plainKeys: string, others: Record<string, Shape> = {}): Shape {
  const parts = [...(plainKeys.match(/\w+/g) ?? []).map((key) => [key, plain] as const), ...Object.entries(others)];
  return (value) => {
    if (!isRecord(value)) return [];
    for (const [key, shape] of parts) {
      const fault = shape(value[key]);
      if (fault) return [key, ...fault];
    }
    return undefined;
  };
}

const plainOrList = listOr(listOf(plain), plain);

const BLOCK = record('next parent x y', {
  opcode: text,
  inputs: optional(tableOf(listOr(listOf(plainOrList), plain))),
  fields: optional(tableOf(plainOrList)),
  mutation: optional(
    record('proccode warp return isreporter isglobal targetid', {
      argumentids: plainOrList,
      argumentnames: plainOrList,
    }),
  ),
});

const ASSET = record('name bitmapResolution rotationCenterX rotationCenterY rate sampleCount', {
  assetId: optional(text),
  dataFormat: optional(text),
  md5ext: optional(text),
});

const TARGET = record('isStage x y size direction currentCostume layerOrder volume', {
  name: text,
  variables: optional(tableOf(listOf(anything, plain))),
  lists: optional(tableOf(listOf(plain, plain, listOf(anything)))),
  broadcasts: optional(tableOf(plain)),
  blocks: optional(tableOf(listOr(listOf(plain), BLOCK))),
  comments: optional(tableOf(record('text blockId x y width height'))),
  costumes: optional(listOf(ASSET)),
  sounds: optional(listOf(ASSET)),
  frames: optional(tableOf(record('y height', { blocks: optional(listOf(plain)) }))),
});

export const misshapenPart: Shape = record('', {
  targets: listOf(TARGET),
  monitors: optional(listOf(record('id spriteName', { opcode: optional(text) }))),
  extensions: optional(listOf(text)),
});
