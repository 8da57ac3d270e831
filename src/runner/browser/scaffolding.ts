// TurboWarp's own player, in the page. It reads the costumes, sounds and fonts itself, and draws with WebGL.
import { remembered } from '../../base/lazy.ts';
import type { DescribedExtension } from '../../blocks/described.ts';
import type { Editor } from '../../blocks/index.ts';
import type { Note } from '../../driver/result.ts';
import type { World } from '../../driver/world.ts';
import type { ProjectJson } from '../../project/model.ts';
import type { Box } from '../../stage/box.ts';
import type { Lens } from '../../vm/camera.ts';
import { describeExtensions } from '../../vm/describe-extension.ts';
import { limitLists } from '../../vm/lists.ts';
import { followRules } from '../../vm/rules/index.ts';
import type { LoadsExtensions } from '../../vm/run-extension.ts';
import { markStops } from '../../vm/stops.ts';
import { Stubs } from '../../vm/stubs.ts';
import { admitBlocks, admitCostumes, admitExtensions, except, extensionNotes } from '../../vm/support.ts';
import type { TurboWarp } from '../../vm/turbowarp.ts';
import type { Extension } from '../host.ts';
import { PageExtensions } from './extensions/index.ts';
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
      runtime: { audioEngine?: object };
      on(event: 'STAGE_SIZE_CHANGED', listener: () => void): void;
      removeAllListeners(event: string): void;
      attachAudioEngine(engine: object | undefined): void;
      setVideoProvider(provider: null): void;
    };
  renderer: {
    canvas: HTMLCanvasElement;
    dirty: boolean;
    _allSkins: (Skin | undefined)[];
    _allDrawables: { getAABB(): Box }[];
    gl: WebGLRenderingContext;
    draw(): void;
    getNativeSize(): [number, number];
    drawableTouching(id: number, x: number, y: number): boolean;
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
  stubs: Stubs;
  /** Lets its extensions end their work, and gives the notes on them. */
  finish?(): Promise<Note[]>;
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

export function unwatchedPlayer(): Player {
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

export interface Loading {
  files: Files;
  world: World;
  editor: Editor;
  /** A fresh one. */
  player: Player;
  extensions?: readonly Extension[];
  stubbed?: string[];
  /** Told when the code of an extension starts, and when the project loads on. */
  enter?(phase: 'extension' | 'load'): void;
}

/** Puts the project on the player's stage, not yet started. The VM takes `json` over and changes it. */
export async function loadInPlayer(json: ProjectJson, loading: Loading): Promise<InPlayer> {
  const { files, world, editor, player, extensions: code = [], stubbed, enter } = loading;
  const { vm, renderer } = player;
  markStops(vm);
  const draw = drawOnlyWhenAsked(renderer);
  limitLists(vm);
  followRules(vm, editor, world);
  supplyFiles(player, json, files);
  const [stubs, thirdParty] = [new Stubs(stubbed), new PageExtensions(vm, world)];
  const notes: Note[] = [];
  const install = vm.installTargets.bind(vm);
  // As in the editor, extensions load when the files have been read. An extension may add a sprite later.
  vm.installTargets = async (targets, extensions, whole) => {
    vm.installTargets = install;
    // The files were read in real time.
    await world.inCharge(async () => {
      vm.runtime.updateCurrentMSecs();
      vm.runtime.ioDevices.clock.resetProjectTimer();
    });
    if (code.length) await thirdParty.load(code, () => enter?.('extension'));
    enter?.('load');
    stubs.install(vm, targets);
    const extensionIDs = except(vm, extensions.extensionIDs, [...thirdParty.ids, ...stubs.ids]);
    notes.push(
      ...admitExtensions(vm, extensionIDs),
      ...extensionNotes([], thirdParty.ids),
      ...admitCostumes(targets, (costume) => 'broken' in costume),
    );
    // Some of the VM's own extensions start timers as they load.
    return world.inCharge(() => install(targets, { ...extensions, extensionIDs }, whole));
  };
  await vm.deserializeProject({ ...json, projectVersion: 3 });
  if (code.length) await thirdParty.start();
  admitBlocks(vm.runtime);
  // It has measured the sounds. From now on the VM could only ask it for the microphone, but extensions count on it.
  const { audioEngine } = vm.runtime;
  vm.attachAudioEngine(code.length && audioEngine ? Object.assign(audioEngine, { getLoudness: () => -1 }) : undefined);
  await costumesDecoded(player);
  draw();
  const described = () => describeExtensions(vm.runtime, thirdParty.ids);
  return { vm, renderer, notes, stubs, draw, described, ...(code.length > 0 && { finish: () => thirdParty.finish() }) };
}

/** Gives the way to draw. An extension that wraps the renderer's method takes part in it. */
function drawOnlyWhenAsked(renderer: Player['renderer']): () => void {
  const own = renderer.draw.bind(renderer);
  let isAsked = false;
  renderer.draw = () => void (isAsked && own());
  return () => {
    isAsked = true;
    renderer.draw();
    isAsked = false;
  };
}

const texturesForPictures = remembered<Skin, unknown[]>(() => []);

/** Collisions use the sharpest texture that a costume has had, so `work` gets textures of its own. */
export function unnoticed<T>(renderer: Player['renderer'], work: () => T): T {
  const restorers = renderer._allSkins.flatMap((skin) => {
    if (!skin?._scaledMIPs) return [];
    const { _scaledMIPs, _largestMIPScale } = skin;
    Object.assign(skin, { _scaledMIPs: texturesForPictures(skin), _largestMIPScale: Infinity });
    return () => Object.assign(skin, { _scaledMIPs, _largestMIPScale });
  });
  const result = work();
  for (const restore of restorers) restore();
  return result;
}

export function drawUnnoticed({ renderer, draw }: InPlayer): void {
  renderer.dirty = true;
  unnoticed(renderer, draw);
}

/** Adds each shot to `shots`. */
export const lensOn = (player: InPlayer, shots: Shot[]): Lens => ({
  boxOf: (id) => player.renderer._allDrawables[id]!.getAABB(),
  shoot(trimmings) {
    drawUnnoticed(player);
    shots.push({ ...trimmings, png: player.renderer.canvas.toDataURL().split(',')[1]! });
  },
});
