// A sprite file, read as a project that has this one sprite and an empty stage.
import { GandiError } from '../base/errors.ts';
import { writeArchive } from './archive.ts';
import { mentionsIn } from './edits/mentions.ts';
import { BLANK, blankCostume, isBlank } from './media/blank.ts';
import { assetFileName, spritesOf, stageOf, type Project, type Target } from './model.ts';
import { dataFinder } from './scripts/index.ts';

type Json = Record<string, unknown>;

/** What a project keeps at its top, and a sprite file beside the sprite's own keys. */
const PROJECT_KEYS = ['extensions', 'extensionURLs', 'customFonts', 'gandi'];

const split = (json: Json, isWanted: boolean) =>
  Object.fromEntries(Object.entries(json).filter(([key]) => PROJECT_KEYS.includes(key) === isWanted));

export const isSpriteFileName = (path: string): boolean => /\.(sprite3|pms)$/i.test(path);

const emptyStage = (): Target => ({
  isStage: true,
  name: 'Stage',
  variables: {},
  lists: {},
  broadcasts: {},
  blocks: {},
  comments: {},
  costumes: [blankCostume(true)],
  sounds: [],
  layerOrder: 0,
});

const META = { semver: '3.0.0' };
const BACKDROP = [assetFileName(blankCostume(true)), BLANK] as const;

export const emptyProject = (): Project => ({
  json: { targets: [emptyStage()], monitors: [], extensions: [], meta: META },
  assets: new Map([BACKDROP]),
});

/** The project.json that a sprite.json stands for. Its shape is still to be checked. */
export const aroundSprite = (sprite: Json): Json => ({
  targets: [emptyStage(), { ...split(sprite, false), isStage: false, layerOrder: 1 }],
  meta: META,
  ...split(sprite, true),
});

/** A sprite file declares no globals and no messages. An editor makes those that its blocks name, as this does. */
export function withStageFilled(project: Project): Project {
  const [sprite] = spritesOf(project) as [Target];
  const find = dataFinder(sprite, stageOf(project));
  const named = {
    variable: new Map<string, string>(),
    list: new Map<string, string>(),
    message: new Map<string, string>(),
  };
  for (const { kind, value, id, computed } of mentionsIn(sprite)) {
    const isData = kind === 'variable' || kind === 'list';
    if (isData ? !find(kind, { value, id }) : kind === 'message' && !computed && id !== undefined) {
      const ids = named[kind as keyof typeof named];
      if (!ids.has(value)) ids.set(value, id ?? `${kind}-${value}`);
    }
  }
  const table = <Entry>(ids: Map<string, string>, entry: (name: string) => Entry) =>
    Object.fromEntries([...ids].map(([name, id]) => [id, entry(name)]));
  const stage: Target = {
    ...stageOf(project),
    variables: table(named.variable, (name): [string, number] => [name, 0]),
    lists: table(named.list, (name): [string, never[]] => [name, []]),
    broadcasts: table(named.message, (name) => name),
  };
  return { json: { ...project.json, targets: [stage, sprite] }, assets: new Map([...project.assets, BACKDROP]) };
}

/** The names of the globals whose values a sprite file cannot hold. */
export const globalsWithValues = ({ variables, lists }: Target): string[] =>
  [...Object.values(variables), ...Object.values(lists)]
    .filter(([, value, cloud]) => cloud || !['0', '"0"', '[]'].includes(JSON.stringify(value)))
    .map(([name]) => name);

/** The project with only what a sprite file keeps of its stage. */
export const withEmptyStage = (project: Project): Project =>
  withStageFilled({
    ...project,
    json: { ...project.json, targets: [emptyStage(), ...spritesOf(project)], monitors: [] },
  });

export function writeSprite3(project: Project): Uint8Array {
  const [stage, sprites] = [stageOf(project), spritesOf(project)];
  const onStage = Object.keys({ ...stage.blocks, ...stage.comments, ...stage.sounds }).length > 0 || !isBlank(stage);
  if (
    sprites.length !== 1 ||
    onStage ||
    globalsWithValues(stage).length ||
    project.json.monitors.some((it) => it.visible)
  ) {
    throw new GandiError(
      'E_USAGE',
      'A sprite file holds one sprite, and no stage, monitor or value of a global. Save this as an .sb3, or use "export" with "sprite" to take one sprite out.',
    );
  }
  const { layerOrder, ...sprite } = sprites[0]!;
  const text = JSON.stringify({ ...sprite, ...split(project.json, true) });
  const files = [...project.assets].filter(([name]) => name !== BACKDROP[0] || text.includes(name));
  return writeArchive([['sprite.json', () => Buffer.from(text)], ...files]);
}
