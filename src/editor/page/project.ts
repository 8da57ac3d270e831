// Reading the project. While a game runs, what it changes is shown as it was before, so that pages hold still.
import { GandiError } from '../../base/errors.ts';
import { remembered } from '../../base/lazy.ts';
import type { ProjectJson } from '../../project/model.ts';
import { loadedExtensions } from '../../vm/describe-extension.ts';
import { PROPERTIES } from '../change.ts';
import { toBase64, CHUNK_BYTES } from './bytes.ts';
import type { Page } from './page.ts';
import { leaseHolder } from './lease.ts';
import { blocksHaveChanged, withoutBlocks } from './unchanged.ts';
import { originalsOf, type LiveTarget, type Vm } from './vm.ts';

/** Values as they were when no script last ran, by target and then by property or variable id. */
const restingOf = remembered<LiveTarget, Map<string, unknown>>(() => new Map());
const watched = new WeakMap<Vm, { running: boolean }>();

/** After an edit has set these, the editor's own values count again. */
export function release(target: LiveTarget, keys: string[]): void {
  for (const key of keys) restingOf(target).delete(key);
}

export const monitorKey = (id: string): string => `monitor ${id}`;

function isRunning(page: Page): boolean {
  const { vm } = page;
  if (!watched.has(vm)) {
    const game = { running: false };
    watched.set(vm, game);
    vm.runtime.on('PROJECT_RUN_START', () => (game.running = true));
    vm.runtime.on('PROJECT_RUN_STOP', () => (game.running = false));
    // The last moment at which to see what the person has set by hand.
    vm.runtime.on('PROJECT_START', () => void (!game.running && page.isReady && view(page)));
  }
  return vm.runtime.threads.some((thread) => !thread.updateMonitor) || watched.get(vm)!.running;
}

function hash(text: string): string {
  let [a, b] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    a = Math.imul(a ^ text.charCodeAt(at), 0x01000193);
    b = Math.imul(b ^ (b >>> 15) ^ a, 0x2c1b3c6d);
  }
  return [a, b].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

/** TurboWarp would otherwise shorten every id. */
export const savedText = (vm: Vm): string => vm.toJSON(undefined, { allowOptimization: false });

/** An editor saves only the extensions that are in use, and a page may be about to use one that is loaded. */
function listLoadedExtensions({ vm, kind }: Page, json: ProjectJson): void {
  const ids = loadedExtensions(vm.runtime);
  const addresses = Object.entries(vm.extensionManager.getExtensionURLs?.() ?? {}).filter(([id]) => ids.includes(id));
  if (addresses.length) json.extensionURLs = Object.fromEntries(addresses);
  if (kind === 'gandi') json.extensions = [...new Set([...json.extensions, ...ids])];
}

interface View {
  text: string;
  /** Covers all of the project. */
  revision: string;
  /** Covers all that a running game cannot change. */
  base: string;
}

function freshView(page: Page): View {
  const running = isRunning(page);
  const json = JSON.parse(savedText(page.vm)) as ProjectJson;
  listLoadedExtensions(page, json);
  const live = originalsOf(page.vm);
  const hold = <Held>(target: LiveTarget, key: string, value: Held): Held => {
    const held = restingOf(target);
    if (!running || !held.has(key)) held.set(key, value);
    return held.get(key) as Held;
  };
  const fixed = json.targets.map((target, at) => {
    const { variables, lists, ...rest } = target;
    for (const key of [...PROPERTIES, 'layerOrder'].filter((it) => it in target)) {
      target[key] = hold(live[at]!, key, target[key]);
      delete rest[key];
    }
    const data = [...Object.entries(variables), ...Object.entries(lists)];
    for (const [id, entry] of data) entry[1] = hold(live[at]!, `data ${id}`, entry[1]);
    return [rest, data.map(([id, [name, , cloud]]) => [id, name, cloud])];
  });
  for (const monitor of json.monitors) {
    monitor.value = monitor.mode === 'list' ? [] : 0;
    monitor.visible = hold(live[0]!, monitorKey(monitor.id), monitor.visible);
  }
  const text = JSON.stringify(json);
  return { text, revision: hash(text), base: hash(JSON.stringify(fixed)) };
}

let latest: { rest: string; view: View } | undefined;

export function view(page: Page): View {
  // What Gandi does when it saves with no blocks is not known.
  if (page.kind === 'gandi') return freshView(page);
  const rest = withoutBlocks(page.vm, () => freshView(page)).text;
  if (blocksHaveChanged(page.vm) || latest?.rest !== rest) latest = undefined;
  return (latest ??= { rest, view: freshView(page) }).view;
}

/** The costumes, sounds and fonts whose bytes the editor holds, by file name. */
export function assetsOf(vm: Vm): Map<string, Uint8Array> {
  const media = originalsOf(vm).flatMap(({ sprite }) => [...sprite.costumes, ...sprite.sounds]);
  const standIns = new Set(media.map(({ broken, asset }) => broken && asset));
  const files = new Map<string, Uint8Array>();
  for (const asset of vm.assets ?? []) {
    if (asset?.data && !standIns.has(asset)) files.set(`${asset.assetId}.${asset.dataFormat}`, asset.data);
  }
  for (const { md5, asset } of media.map((item) => item.broken ?? item)) if (asset?.data) files.set(md5, asset.data);
  return files;
}

/** The project as it is now. Its JSON is left out if the caller knows that revision. */
export function reading(page: Page, known?: string) {
  const { text, revision, base } = view(page);
  const sizes = [...assetsOf(page.vm)].map(([name, bytes]): [string, number] => [name, bytes.length]);
  return {
    kind: page.kind,
    generation: page.generation,
    revision,
    base,
    lease: leaseHolder(),
    project: revision === known ? undefined : { text, sizes },
  };
}

export type Reading = ReturnType<typeof reading>;

export const read = (page: Page, { known, waitMs }: { known?: string; waitMs: number }): Promise<Reading> =>
  page.whenReady(waitMs, () => reading(page, known));

/** A piece of each of these files, from its offset on. */
export function assets(page: Page, { pieces }: { pieces: [name: string, offset: number][] }): string[] {
  const files = assetsOf(page.vm);
  return pieces.map(([name, offset]) => {
    const bytes = files.get(name);
    if (bytes) return toBase64(bytes.subarray(offset, offset + CHUNK_BYTES));
    throw new GandiError('E_CONFLICT', 'A costume or sound was changed while it was being read. Try again.');
  });
}
