// Changes one sprite or the stage in place. Nothing here waits, and nothing reaches a cloud variable's server.
import type { MediaPlace, TargetEdit } from '../change.ts';
import { release } from './project.ts';
import type { LiveMedia, LiveTarget, Runtime } from './vm.ts';

function blocksUnder({ blocks: { _blocks } }: LiveTarget, tops: string[]): Set<string> {
  const ids = new Set(tops);
  for (const id of ids) {
    const { next, inputs = {} } = _blocks[id] ?? {};
    for (const held of [next, ...Object.values(inputs).flatMap(({ block, shadow }) => [block, shadow])]) {
      if (held) ids.add(held);
    }
  }
  return ids;
}

function removeBlocks(runtime: Runtime, target: LiveTarget, ids: Set<string>): void {
  for (const thread of runtime.threads.filter((it) => it.target?.sprite === target.sprite)) {
    if (!ids.has(thread.topBlock) && !thread.stack.some((id) => ids.has(id))) continue;
    runtime._stopThread(thread);
  }
  for (const id of ids) {
    const block = target.blocks._blocks[id];
    if (!block) continue;
    // The workspace throws when asked to dim a script that is gone.
    if (block.topLevel) runtime.quietGlow(id);
    // The VM deletes by recursion, which a long script would overflow.
    Object.assign(block, { next: null, inputs: block.opcode === 'procedures_definition' ? block.inputs : {} });
    target.blocks.deleteBlock(id);
  }
  for (const [id, { blockId }] of Object.entries(target.comments)) if (ids.has(blockId!)) delete target.comments[id];
}

function editScripts(runtime: Runtime, target: LiveTarget, edit: TargetEdit, donor: LiveTarget | undefined): void {
  const { blocks } = target;
  const added = Object.values(donor?.blocks._blocks ?? {});
  removeBlocks(
    runtime,
    target,
    new Set([...blocksUnder(target, edit.removedScripts ?? []), ...added.map(({ id }) => id)]),
  );
  for (const id of edit.removedComments ?? []) delete target.comments[id];
  for (const block of added) blocks.createBlock(block);
  Object.assign(target.comments, donor?.comments);
  for (const [id, x, y] of edit.movedScripts ?? []) Object.assign(blocks._blocks[id]!, { x, y });
  if (!edit.scriptOrder) return;
  // A game starts its scripts in the order of `_scripts`, and is saved in that of `_blocks`.
  blocks._scripts = [...new Set([...edit.scriptOrder, ...blocks._scripts])];
  for (const id of edit.scriptOrder) {
    const top = blocks._blocks[id]!;
    delete blocks._blocks[id];
    blocks._blocks[id] = top;
  }
}

function editData(runtime: Runtime, target: LiveTarget, edit: TargetEdit, donor: LiveTarget | undefined): void {
  const setCloud = (id: string, cloud: boolean) => {
    const variable = target.variables[id]!;
    if (Boolean(variable.isCloud) === cloud) return;
    variable.isCloud = cloud;
    runtime[cloud ? 'addCloudVariable' : 'removeCloudVariable']();
  };
  for (const id of edit.removedData ?? []) {
    setCloud(id, false);
    for (const { variables } of target.sprite.clones) delete variables[id];
    release(target, [`data ${id}`]);
  }
  for (const { variables } of target.sprite.clones) {
    for (const [id, variable] of Object.entries(donor?.variables ?? {})) {
      const copy = Object.create(Object.getPrototypeOf(variable)) as typeof variable;
      variables[id] = Object.assign(copy, variable, { value: structuredClone(variable.value) });
    }
  }
  for (const { id, name, cloud, value } of edit.data ?? []) {
    setCloud(id, cloud);
    for (const { variables } of target.sprite.clones) if (variables[id]) variables[id].name = name;
    if (value === undefined) continue;
    Object.assign(target.variables[id]!, { value, _monitorUpToDate: false });
    release(target, [`data ${id}`]);
  }
}

/** Takes what is new out of `fresh`. */
const arranged = (places: MediaPlace[], old: LiveMedia[], fresh: LiveMedia[] = []) =>
  places.map(({ was, name }) => Object.assign(was === undefined ? fresh.shift()! : old[was]!, { name }));

function editMedia(runtime: Runtime, target: LiveTarget, edit: TargetEdit, donor: LiveTarget | undefined): void {
  const { sprite } = target;
  if (edit.sounds) {
    const { sounds = [], soundBank } = donor?.sprite ?? {};
    for (const { soundId } of sounds) sprite.soundBank?.addSoundPlayer(soundBank!.getSoundPlayer(soundId!));
    sprite.sounds = arranged(edit.sounds, sprite.sounds, sounds);
  }
  if (!edit.costumes) return;
  const old = sprite.costumes;
  const costumes = (sprite.costumes = arranged(edit.costumes, old, donor?.sprite.costumes));
  for (const clone of sprite.clones) {
    const worn = costumes.indexOf(old[clone.currentCostume]!);
    clone.setCostume(worn < 0 ? Math.min(clone.currentCostume, costumes.length - 1) : worn);
  }
  for (const costume of old) if (!costumes.includes(costume)) runtime.renderer?.destroySkin(costume.skinId!);
  release(target, ['currentCostume']);
}

export function editTarget(runtime: Runtime, target: LiveTarget, edit: TargetEdit, donor?: LiveTarget): void {
  if (edit.name !== undefined) target.sprite.name = edit.name;
  editScripts(runtime, target, edit, donor);
  editData(runtime, target, edit, donor);
  editMedia(runtime, target, edit, donor);
  if (!edit.properties) return;
  // The VM's own setters would fence the sprite in, and draw with its pen.
  Object.assign(target, edit.properties);
  target.updateAllDrawableProperties();
  release(target, Object.keys(edit.properties));
}
