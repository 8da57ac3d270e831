import type { Note } from '../driver/result.ts';
import type { World } from '../driver/world.ts';
import type { Project, ProjectJson } from '../project/model.ts';
import { Stage } from '../stage/index.ts';
import { attachCostumes, attachSounds } from './assets.ts';
import { createVm } from './bundle.ts';
import { noticeIdlePasses } from './idle.ts';
import { admitBlocks, admitExtensions } from './support.ts';
import { dropUnusedHats } from './trim.ts';
import type { TurboWarp } from './turbowarp.ts';

export interface Loaded {
  vm: TurboWarp;
  stage: Stage;
  notes: Note[];
}

function fontNotes({ customFonts }: ProjectJson): Note[] {
  if (!Array.isArray(customFonts) || customFonts.length === 0) return [];
  const families = customFonts.map((font: { family?: unknown } | null) => JSON.stringify(font?.family)).join(', ');
  const message =
    `The fast runner does not draw the project's own fonts (${families}), so text in costumes may look and ` +
    'collide differently. The browser runner draws them.';
  return [{ kind: 'font', message }];
}

async function load(json: ProjectJson, assets: Project['assets']): Promise<Loaded> {
  const vm = createVm();
  const stage = new Stage();
  const notes = fontNotes(json);
  vm.attachRenderer(stage);
  // With no storage attached the VM leaves files alone. This is the moment between reading targets and showing them.
  const install = vm.installTargets.bind(vm);
  vm.installTargets = (targets, extensions, whole) => {
    notes.push(...admitExtensions(vm, extensions.extensionIDs), ...attachCostumes(targets, assets, stage));
    attachSounds(targets, assets);
    return install(targets, extensions, whole);
  };
  await vm.deserializeProject({ ...json, projectVersion: 3, customFonts: undefined });
  admitBlocks(vm.runtime);
  dropUnusedHats(vm.runtime);
  return { vm, stage, notes };
}

/** A fresh VM with the project on its stage, not yet started. The VM takes `json` over and changes it. */
export async function loadProject(json: ProjectJson, assets: Project['assets'], world: World): Promise<Loaded> {
  // Some extensions start timers as they load.
  const loaded = await world.inCharge(() => load(json, assets));
  loaded.stage.settle();
  noticeIdlePasses(loaded.vm.runtime, loaded.stage, world);
  return loaded;
}
