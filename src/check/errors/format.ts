// What Scratch's validator demands of project.json, and what its loader reads without looking first.
import { isDeepStrictEqual } from 'node:util';
import {
  anything,
  boolean,
  is,
  isRecord,
  listOf,
  number,
  oneOf,
  record,
  text,
  type Check,
  type Keys,
} from '../../base/json-check.ts';
import { remembered } from '../../base/lazy.ts';
import { isColour } from '../../pages/syntax.ts';
import type { Monitor, ProjectJson, Target } from '../../project/model.ts';
import { filledIn } from '../../project/sb3.ts';
import { stretchesOf, type Stretch } from '../../project/scripts/stretches.ts';
import { error, type Finding } from '../finding.ts';

const COMMENT_LETTERS = 8000;

const isText = (value: unknown): value is string => typeof value === 'string';
const isTyped = (value: unknown) => isText(value) || Number.isFinite(value);
const isValue = (value: unknown) => isTyped(value) || typeof value === 'boolean';

const having = (keys: Keys, required: string[] = []) => record(keys, required, anything);
const tableOf = (entry: Check) => record({}, [], entry);
const exactly = (wanted: unknown) => is(JSON.stringify(wanted), (value) => value === wanted);
const like = (example: string, pattern: RegExp) =>
  is(`like "${example}"`, (value) => isText(value) && pattern.test(value));
const whole = is('a whole number', Number.isInteger);
const from = (least: number) =>
  is(`a whole number, ${least} or more`, (value) => Number.isInteger(value) && Number(value) >= least);
const textOrNull = is('text or null', (value) => value === null || isText(value));
const numberOrNull = is('a number or null', (value) => value === null || Number.isFinite(value));
const flag = is('"true" or "false"', (value) => !Array.isArray(value) && /^(true|false|null)$/.test(String(value)));

function isPrimitive(stored: unknown, least = 4): boolean {
  if (!Array.isArray(stored)) return false;
  const [type, value, id, ...position] = stored as [number, ...unknown[]];
  if (!Number.isInteger(type) || type < least || type > 13) return false;
  if (type > 11) return isText(value) && isText(id) && position.length <= 2 && position.every(Number.isFinite);
  if (type === 11) return stored.length <= 3 && stored.slice(1).every(isText);
  return (
    stored.length === 1 || (stored.length === 2 && (type === 9 ? isText(value) && isColour(value) : isTyped(value)))
  );
}

const INPUT = is(
  'a block, a number, text or a colour such as "#ff8800"',
  (stored) =>
    Array.isArray(stored) &&
    stored.every((part, at) => (at ? part === null || isText(part) || isPrimitive(part) : [1, 2, 3].includes(part))),
);

const BLOCK = having(
  {
    opcode: text,
    comment: text,
    inputs: tableOf(INPUT),
    fields: tableOf(anything),
    next: textOrNull,
    parent: textOrNull,
    topLevel: boolean,
    shadow: boolean,
    x: number,
    y: number,
    mutation: having({
      tagName: exactly('mutation'),
      children: listOf(anything),
      proccode: text,
      argumentids: text,
      warp: flag,
      hasnext: flag,
    }),
  },
  ['opcode'],
);

const COMMENT = having(
  {
    blockId: textOrNull,
    text: is(
      `a comment of at most ${COMMENT_LETTERS.toLocaleString('en')} letters`,
      (value) => isText(value) && [...value].length <= COMMENT_LETTERS,
    ),
    minimized: boolean,
    x: numberOrNull,
    y: numberOrNull,
    width: number,
    height: number,
  },
  ['text'],
);

const isData = (isContent: (content: unknown) => boolean) => (stored: unknown) => {
  const [name, content, cloud = true, ...more] = stored as unknown[];
  return isText(name) && isContent(content) && cloud === true && !more.length;
};

const DATA = having({
  variables: tableOf(is('a name and a number, text, true or false', isData(isValue))),
  lists: tableOf(
    is(
      'a name and items that are numbers, text, true or false',
      isData((items) => (items as unknown[]).every(isValue)),
    ),
  ),
  broadcasts: tableOf(text),
});

const ASSET = {
  name: text,
  assetId: is('32 hex digits', (value) => isText(value) && /^[\da-f]{32}$/i.test(value)),
  md5ext: is('32 hex digits and an ending', (value) => isText(value) && /^[\da-f]{32}\.[a-z\d]+$/i.test(value)),
};
const COSTUME = having(
  {
    ...ASSET,
    dataFormat: oneOf('svg', 'png', 'jpg', 'jpeg', 'bmp', 'gif'),
    bitmapResolution: whole,
    rotationCenterX: number,
    rotationCenterY: number,
  },
  ['name', 'assetId', 'dataFormat'],
);
const SOUND = having({ ...ASSET, dataFormat: oneOf('wav', 'wave', 'mp3'), rate: whole, sampleCount: whole }, [
  'name',
  'assetId',
  'dataFormat',
  'md5ext',
]);

const SHARED = { currentCostume: from(0), volume: number, costumes: listOf(COSTUME), sounds: listOf(SOUND) };
const STAGE = having({
  ...SHARED,
  name: exactly('Stage'),
  isStage: exactly(true),
  layerOrder: exactly(0),
  tempo: number,
  videoTransparency: number,
  videoState: oneOf('on', 'off', 'on-flipped'),
});
const SPRITE = having(
  {
    ...SHARED,
    name: is('another name', (value) => value !== '_stage_'),
    isStage: exactly(false),
    layerOrder: from(1),
    visible: boolean,
    draggable: boolean,
    x: number,
    y: number,
    size: number,
    direction: number,
    rotationStyle: oneOf('all around', 'left-right', "don't rotate"),
  },
  ['isStage'],
);

const WATCHED = new Map<unknown, string>(Object.entries({ data_variable: 'VARIABLE', data_listcontents: 'LIST' }));

const MONITOR: Check = (monitor, place) => {
  const key = WATCHED.get((monitor as Monitor).opcode);
  const params = key ? is(`like { "${key}": "score" }`, (value) => isRecord(value) && key in value) : anything;
  return having({ opcode: text, params }, ['opcode', 'params'])(monitor, place);
};

const META = having(
  { semver: like('3.0.0', /^3\.\d+\.\d+$/), vm: like('0.2.0', /^\d+\.\d+\.\d+($|-)/), agent: text, origin: text },
  ['semver'],
);
const PROJECT = having({ meta: META }, ['meta']);
const MONITORS = having({ monitors: listOf(MONITOR) });

/** For what every loader reads without looking first. */
const FATAL = { loadsInTurboWarp: false };

function refusals(problems: string[], place: Partial<Finding>): Finding[] {
  return problems.map((problem) =>
    // Lists shift and things are renamed, so neither a position nor a value tells one fault from another.
    error(
      'invalid',
      { loadsInTurboWarp: true, ...place, subject: problem.replace(/\[\d+\]| is .*\. It/g, '') },
      `${problem} Scratch refuses the project otherwise.`,
    ),
  );
}

const problemsOfBlock = (stored: object) =>
  Array.isArray(stored)
    ? is('a variable or a list', (it) => isPrimitive(it, 12))(stored, 'A loose block')
    : BLOCK(stored, '');

const problemsOfBlocks = remembered((stretch: Stretch) =>
  stretch.flatMap(([id, stored]) => {
    const problems = stored && typeof stored === 'object' ? problemsOfBlock(stored) : BLOCK(stored, 'A block');
    return problems.length ? [{ id, problems }] : [];
  }),
);

function twinsIn(target: Target, kind: 'costumes' | 'sounds'): string[] {
  const earlier = new Map<unknown, object[]>();
  return target[kind].flatMap((asset, at) => {
    const namesakes = earlier.get(asset.name) ?? [];
    earlier.set(asset.name, [...namesakes, asset]);
    return namesakes.some((it) => isDeepStrictEqual(it, asset))
      ? `${kind}[${at}] is listed twice. It must be removed or get another name.`
      : [];
  });
}

const errorsOfTarget = remembered((target: Target): Finding[] => [
  ...refusals(
    [...(target.isStage ? STAGE : SPRITE)(target, ''), ...twinsIn(target, 'costumes'), ...twinsIn(target, 'sounds')],
    { target },
  ),
  ...refusals(target.costumes.length ? [] : ['There is no costume. One must be added.'], { target, ...FATAL }),
  ...refusals(DATA(target, ''), { target, file: 'variables.json' }),
  ...Object.values(target.comments).flatMap((comment) =>
    refusals(COMMENT(comment, 'comment'), { target, blockIds: comment.blockId ? [comment.blockId] : [] }),
  ),
  ...stretchesOf(target.blocks)
    .flatMap(problemsOfBlocks)
    .flatMap(({ id, problems }) => refusals(problems, { target, blockIds: [id] })),
]);

export function formatErrors(json: ProjectJson, targets: Target[]): Finding[] {
  const isInOrder = json.targets.every(({ isStage }, at) => !!isStage === (at === 0));
  const order = isInOrder ? [] : ['There must be one stage, ahead of the sprites. Unpack and pack the project.'];
  const gaps = (filledIn.get(json) ?? [])
    .filter(({ key, isNull }) => isNull || ['variables', 'blocks', 'sounds'].includes(key))
    .flatMap(({ target, key }) =>
      refusals([`The file lacks "${key}" here. Make any change, which adds it.`], { target }),
    );
  return [
    ...refusals(PROJECT(json, ''), {}),
    ...refusals([...MONITORS(json, ''), ...order], FATAL),
    ...gaps,
    ...targets.flatMap(errorsOfTarget),
  ];
}
