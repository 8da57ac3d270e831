// TurboWarp's own player, in the page. It reads the costumes, sounds and fonts itself, and draws with WebGL.
import { remembered } from '../../base/lazy.ts';
import type { DescribedExtension } from '../../blocks/described.ts';
import type { Editor } from '../../blocks/index.ts';
import { waitsOnPromise } from '../../driver/driver.ts';
import type { Note } from '../../driver/result.ts';
import type { World } from '../../driver/world.ts';
import type { ProjectJson } from '../../project/model.ts';
import type { Box } from '../../stage/box.ts';
import type { Lens } from '../../vm/camera.ts';
import { describeExtensions } from '../../vm/describe-extension.ts';
import { limitLists } from '../../vm/lists.ts';
import { followRules } from '../../vm/rules/index.ts';
import { runExtension, type ExtensionCode, type LoadsExtensions } from '../../vm/run-extension.ts';
import { markStops } from '../../vm/stops.ts';
import { admitBlocks, admitCostumes, admitExtensions } from '../../vm/support.ts';
import type { TurboWarp } from '../../vm/turbowarp.ts';
import { breatherFor, fetchForExtensions } from './network.ts';
import type { Shot } from './protocol.ts';

export type Files = Map<string, () => Promise<Uint8Array>>;

/** The fields after `size` are there for an SVG. */
interface Skin {
  size: number[];
  _svgImage: HTMLImageElement;
  _svgImageLoaded?: boolean;
  /** Its textures, by size. */
  _scaledMIPs?: unknown[];
  _largestMIPScale?: number;
}

/** What is used of the player. The names are its own. */
export interface Player {
  vm: TurboWarp &
    LoadsExtensions & {
      on(event: 'STAGE_SIZE_CHANGED', listener: () => void): void;
      removeAllListeners(event: string): void;
      attachAudioEngine(engine: undefined): void;
      setVideoProvider(provider: null): void;
    };
  renderer: {
    canvas: HTMLCanvasElement;
    dirty: boolean;
    _allSkins: (Skin | undefined)[];
    _allDrawables: { getAABB(): Box }[];
    draw(): void;
  };
  storage: {
    addHelper(helper: { load(type: unknown, id: string, format: string): Promise<unknown> | null }): void;
    createAsset(type: unknown, format: string, bytes: Uint8Array, id: string): unknown;
  };
  width: number;
  height: number;
  setup(): void;
  appendTo(element: HTMLElement): void;
  relayout(): void;
}

declare const Scaffolding: { Scaffolding: new () => Player };

export interface InPlayer extends Pick<Player, 'vm' | 'renderer'> {
  notes: Note[];
  /** Its third-party extensions. */
  described(): DescribedExtension[];
  draw(): void;
}

/** It never asks for the camera. */
export function newPlayer(): Player {
  const player = new Scaffolding.Scaffolding();
  player.setup();
  player.vm.setVideoProvider(null);
  return player;
}

/** One screen pixel for each stage pixel: clicks are placed by the size on the screen. */
export function fitToStage(player: Player): Player {
  const frame = document.body.appendChild(document.createElement('div'));
  const fit = () => {
    Object.assign(frame.style, { width: `${player.width}px`, height: `${player.height}px` });
    player.relayout();
  };
  player.appendTo(frame);
  fit();
  player.vm.on('STAGE_SIZE_CHANGED', fit);
  return player;
}

function unwatchedPlayer(): Player {
  const player = fitToStage(newPlayer());
  player.vm.removeAllListeners('MONITORS_UPDATE');
  return player;
}

export function supplyFiles({ storage }: Player, { targets }: ProjectJson, files: Files): void {
  for (const asset of targets.flatMap(({ costumes, sounds }) => [...costumes, ...sounds])) {
    if (!files.has(asset.md5ext ?? '')) asset.md5ext = `${asset.assetId}.${asset.dataFormat}`;
  }
  // The VM asks with the extension in lower case.
  const byName = new Map([...files].map(([name, read]) => [name.replace(/\..*/, (end) => end.toLowerCase()), read]));
  storage.addHelper({
    load: (type, id, format) =>
      byName
        .get(`${id}.${format}`)?.()
        .then((bytes) => storage.createAsset(type, format, bytes, id)) ?? null,
  });
}

/** An SVG is decoded after the project has loaded, and has no outline until then. */
async function costumesDecoded({ renderer }: Player): Promise<void> {
  for (const skin of renderer._allSkins) {
    if (skin?._svgImageLoaded !== false || skin.size.includes(0)) continue;
    const image = skin._svgImage;
    const hasFailed = image.complete && image.naturalWidth === 0;
    if (!hasFailed) await new Promise((done) => ['load', 'error'].forEach((end) => image.addEventListener(end, done)));
  }
}

/** Gives their ids. They start on the run's clock, as the VM's own do. */
async function loadExtensions({ vm }: Player, extensions: ExtensionCode[], world: World): Promise<string[]> {
  const ids: string[] = [];
  for (const code of extensions) {
    fetchForExtensions();
    world.breather = breatherFor(() => vm.runtime.threads.some(waitsOnPromise));
    ids.push(...(await world.inCharge(() => runExtension(vm, code))));
  }
  return ids;
}

/** A fresh player with the project on its stage, not yet started. The VM takes `json` over and changes it. */
export async function loadInPlayer(
  json: ProjectJson,
  files: Files,
  code: ExtensionCode[],
  world: World,
  editor: Editor,
  create = unwatchedPlayer,
): Promise<InPlayer> {
  const player = await world.inCharge(async () => create());
  const { vm, renderer } = player;
  markStops(vm);
  const draw = renderer.draw.bind(renderer);
  renderer.draw = () => {};
  limitLists(vm);
  followRules(vm, editor, world);
  supplyFiles(player, json, files);
  const thirdParty = await loadExtensions(player, code, world);
  const notes: Note[] = [];
  const install = vm.installTargets.bind(vm);
  vm.installTargets = (targets, extensions, whole) => {
    notes.push(
      ...admitExtensions(vm, extensions.extensionIDs, thirdParty),
      ...admitCostumes(targets, (costume) => 'broken' in costume),
    );
    // The files were read in real time. Some extensions start timers as they load.
    return world.inCharge(() => {
      vm.runtime.updateCurrentMSecs();
      vm.runtime.ioDevices.clock.resetProjectTimer();
      return install(targets, extensions, whole);
    });
  };
  await vm.deserializeProject({ ...json, projectVersion: 3 });
  admitBlocks(vm.runtime);
  // It has measured the sounds, and from now on could only ask for the microphone.
  vm.attachAudioEngine(undefined);
  await costumesDecoded(player);
  draw();
  return { vm, renderer, notes, draw, described: () => describeExtensions(vm.runtime, thirdParty) };
}

const texturesForPictures = remembered<Skin, unknown[]>(() => []);

/** Collisions use the sharpest texture that a costume has had, so pictures get textures of their own. */
export function drawUnnoticed({ renderer, draw }: InPlayer): void {
  const restorers = renderer._allSkins.flatMap((skin) => {
    if (!skin?._scaledMIPs) return [];
    const { _scaledMIPs, _largestMIPScale } = skin;
    Object.assign(skin, { _scaledMIPs: texturesForPictures(skin), _largestMIPScale: Infinity });
    return () => Object.assign(skin, { _scaledMIPs, _largestMIPScale });
  });
  renderer.dirty = true;
  draw();
  for (const restore of restorers) restore();
}

/** Adds each shot to `shots`. */
export const lensOn = (player: InPlayer, shots: Shot[]): Lens => ({
  boxOf: (id) => player.renderer._allDrawables[id]!.getAABB(),
  shoot(trimmings) {
    drawUnnoticed(player);
    shots.push({ ...trimmings, png: player.renderer.canvas.toDataURL().split(',')[1]! });
  },
});
