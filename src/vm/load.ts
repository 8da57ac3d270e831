import type { Editor } from '../blocks/index.ts';
import type { Note } from '../driver/result.ts';
import type { World } from '../driver/world.ts';
import type { Project, ProjectJson } from '../project/model.ts';
import { Stage } from '../stage/index.ts';
import { attachCostumes, attachSounds } from './assets.ts';
import { createVm } from './bundle.ts';
import { noticeIdlePasses } from './idle.ts';
import { followRules } from './rules/index.ts';
import { skipCompiling, type KeptScripts } from './script-cache.ts';
import { Stubs } from './stubs.ts';
import { admitBlocks, admitExtensions, except } from './support.ts';
import { dropUnusedHats } from './trim.ts';
import type { LoadedTarget, TurboWarp } from './turbowarp.ts';

/** A project's scripts as the VM has read them. A run never changes them, so any number of VMs can share them. */
export interface ReadScripts {
  targets: Pick<LoadedTarget['blocks'], '_blocks' | '_scripts'>[];
  extensionIDs: Set<string>;
  compiled: Partial<Record<Editor, KeptScripts>>;
}

export interface Loaded {
  scripts: ReadScripts;
  vm: TurboWarp;
  stage: Stage;
  notes: Note[];
  stubs: Stubs;
}

function fontNotes({ customFonts }: ProjectJson): Note[] {
  if (!Array.isArray(customFonts) || customFonts.length === 0) return [];
  const families = customFonts.map((font: { family?: unknown } | null) => JSON.stringify(font?.family)).join(', ');
  const message =
    `The fast runner does not draw the project's own fonts (${families}), so text in costumes may look and ` +
    'collide differently. The browser runner draws them.';
  return [{ kind: 'font', message }];
}

async function load(
  json: ProjectJson,
  assets: Project['assets'],
  world: World,
  editor: Editor,
  read: ReadScripts | undefined,
  stubs: Stubs,
): Promise<Loaded> {
  const vm = createVm();
  followRules(vm, editor, world);
  const stage = Object.assign(new Stage(), { editor });
  const notes = fontNotes(json);
  vm.attachRenderer(stage);
  // With no storage attached the VM leaves files alone. This is the moment between reading targets and showing them.
  const install = vm.installTargets.bind(vm);
  let scripts!: ReadScripts;
  vm.installTargets = (targets, extensions, whole) => {
    const { extensionIDs } = (scripts = read ?? {
      targets: targets.map(({ blocks: { _blocks, _scripts } }) => ({ _blocks, _scripts })),
      extensionIDs: extensions.extensionIDs,
      compiled: {},
    });
    targets.forEach(({ blocks }, index) => Object.assign(blocks, scripts.targets[index]));
    stubs.install(vm, targets);
    const builtIn = except(vm, extensionIDs, stubs.ids);
    notes.push(...admitExtensions(vm, builtIn), ...attachCostumes(targets, assets, stage));
    attachSounds(targets, assets);
    return install(targets, { ...extensions, extensionIDs: builtIn }, whole);
  };
  await vm.deserializeProject({ ...json, projectVersion: 3, customFonts: undefined });
  if (!read) admitBlocks(vm.runtime);
  dropUnusedHats(vm.runtime);
  skipCompiling(vm, (scripts.compiled[editor] ??= []));
  return { scripts, vm, stage, notes, stubs };
}

/**
 * A fresh VM with the project on its stage, not yet started. The VM takes `json` over and changes it.
 * Given the scripts of an earlier loading, `json` needs none.
 */
export async function loadProject(
  json: ProjectJson,
  assets: Project['assets'],
  world: World,
  editor: Editor,
  read?: ReadScripts,
  stubbed?: string[],
): Promise<Loaded> {
  // Some extensions start timers as they load.
  const loaded = await world.inCharge(() => load(json, assets, world, editor, read, new Stubs(stubbed)));
  loaded.stage.settle();
  noticeIdlePasses(loaded.vm.runtime, loaded.stage, world);
  return loaded;
}
