import { GandiError } from '../../base/errors.ts';
import { mapTargets, prototypeOf } from '../dialects/rewrite.ts';
import { BLANK, blankCostume } from '../media/blank.ts';
import { assetFileName, spritesOf, stageOf, type Asset, type Project, type Target } from '../model.ts';
import { dataFinder, scriptsOf, signatureOf, writeScripts, type Data, type Script } from '../scripts/index.ts';
import { mediaOf, withoutAssets } from './media.ts';
import { mapMentions } from './mentions.ts';
import { ownerOf } from './monitors.ts';
import { checkName, idMaker, namesOf } from './names.ts';
import { renamed, spriteRef } from './references.ts';
import { withJson, withTarget } from './update.ts';

function expectSprite({ isStage }: Target, done: string): void {
  if (isStage) throw new GandiError('E_USAGE', `The stage cannot be ${done}. Choose a sprite.`);
}

const checkSpriteName = (project: Project, name: string) => checkName('sprite', name, namesOf(spritesOf(project)));

/** Editors take a sprite's place in the list where it has no layer. */
export function backToFront(project: Project): Target[] {
  const sprites = spritesOf(project);
  const layers = new Map(sprites.map((sprite, at) => [sprite, sprite.layerOrder ?? at + 1]));
  return sprites.sort((a, b) => layers.get(a)! - layers.get(b)!);
}

export const nextLayer = ({ json: { targets } }: Project): number =>
  targets.reduce((top, { layerOrder = 0 }) => Math.max(top, layerOrder + 1), targets.length);

const withSprite = (project: Project, sprite: Target) =>
  withJson(project, { targets: [...project.json.targets, { ...sprite, layerOrder: nextLayer(project) }] });

/** A sprite with a blank costume, in the middle and in front. */
export function createSprite(project: Project, name: string): Project {
  checkSpriteName(project, name);
  const costume = blankCostume(false);
  const assets = new Map([[assetFileName(costume), BLANK], ...project.assets]);
  const code = { variables: {}, lists: {}, broadcasts: {}, blocks: {}, comments: {} };
  const media = { currentCostume: 0, costumes: [costume], sounds: [], volume: 100 };
  const pose = { visible: true, x: 0, y: 0, size: 100, direction: 90, draggable: false, rotationStyle: 'all around' };
  return withSprite({ ...project, assets }, { isStage: false, name, ...code, ...media, ...pose });
}

/** The sprite with new ids for the variables and lists that it uses, and without those that Gandi gave it and its media. */
export function withNewIds(
  sprite: Target,
  stage: Target,
  idOf: (id: string) => string,
  globalId = (data: Data): string | undefined => data.id,
): Target {
  const find = dataFinder(sprite, stage);
  const { id, ...copy } = mapMentions(sprite, (mention) => {
    const data = mention.kind === 'variable' || mention.kind === 'list' ? find(mention.kind, mention) : undefined;
    return data && { value: data.name, id: data.global ? globalId(data) : idOf(data.id) };
  });
  const rekeyed = <Item>(table: Record<string, Item>) =>
    Object.fromEntries(Object.entries(table).map(([key, item]) => [idOf(key), item]));
  const anonymous = (media: Asset[]) => media.map(({ id, ...asset }) => asset);
  return {
    ...copy,
    variables: rekeyed(sprite.variables),
    lists: rekeyed(sprite.lists),
    costumes: anonymous(sprite.costumes),
    sounds: anonymous(sprite.sounds),
  };
}

/** Gives the same new id each time that it is asked about an old one. */
export function idTable(newId: (id: string) => string): (id: string) => string {
  const ids = new Map<string, string>();
  return (id) => ids.get(id) ?? ids.set(id, newId(id)).get(id)!;
}

function definesGlobalBlock(script: Script): boolean {
  const prototype = prototypeOf(script);
  return !!prototype && !!signatureOf(prototype)?.flags.isglobal;
}

/** The copy has private variables of its own, with hidden monitors. It calls the original's global custom blocks. */
export function duplicateSprite(project: Project, sprite: Target, name: string): Project {
  expectSprite(sprite, 'duplicated');
  checkSpriteName(project, name);
  const newId = idMaker(project);
  const idOf = idTable((id) => newId(`${name}/${id}`));
  const copy = withNewIds({ ...sprite, name }, stageOf(project), idOf);
  const { monitors } = project.json;
  const copied = monitors
    .filter((monitor) => monitor.opcode.startsWith('data_') && ownerOf(project, monitor) === sprite)
    .map((monitor) => ({ ...monitor, id: idOf(monitor.id), spriteName: name, visible: false }));
  const scripts = scriptsOf(copy).filter((script) => !definesGlobalBlock(script));
  return withJson(withSprite(project, writeScripts(copy, scripts)), { monitors: [...monitors, ...copied] });
}

export function renameSprite(project: Project, sprite: Target, name: string): Project {
  expectSprite(sprite, 'renamed');
  checkSpriteName(project, name);
  const monitors = project.json.monitors.map((it) =>
    it.spriteName === sprite.name ? { ...it, spriteName: name } : it,
  );
  return withJson(renamed(project, spriteRef(sprite), name, { name }), { monitors });
}

export function deleteSprite(project: Project, sprite: Target): Project {
  expectSprite(sprite, 'deleted');
  const targets = project.json.targets.filter((target) => target !== sprite);
  const monitors = project.json.monitors.filter((monitor) => ownerOf(project, monitor) !== sprite);
  return withoutAssets(withJson(project, { targets, monitors }), mediaOf(sprite));
}

export type Pose = Pick<Target, 'x' | 'y' | 'direction' | 'size' | 'visible' | 'rotationStyle' | 'draggable'>;

/** Sets what is given. Directions run from just over -180 to 180. */
export function placeSprite(project: Project, sprite: Target, pose: Pose): Project {
  expectSprite(sprite, 'moved, turned, sized or hidden');
  const { direction } = pose;
  const turned =
    direction === undefined ? pose : { ...pose, direction: direction - 360 * Math.ceil((direction - 180) / 360) };
  return withTarget(project, sprite, turned);
}

export function moveToLayer(project: Project, sprite: Target, end: 'front' | 'back'): Project {
  expectSprite(sprite, 'moved to another layer');
  const others = backToFront(project).filter((other) => other !== sprite);
  const order = end === 'front' ? [...others, sprite] : [sprite, ...others];
  return mapTargets(project, (target) => {
    const layerOrder = order.indexOf(target) + 1;
    return target.isStage || layerOrder === target.layerOrder ? target : { ...target, layerOrder };
  });
}
