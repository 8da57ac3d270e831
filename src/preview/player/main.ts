// Runs in the game's frame, ahead of the player's bundle. A frame plays one game, and is then thrown away.
import type { ProjectJson } from '../../project/model.ts';
import { supplyFiles, type Files } from '../../runner/browser/scaffolding.ts';
import { admitExtensions, parseProject } from '../../vm/support.ts';
import type { Failed, FromPlayer, Game, ToPlayer } from './messages.ts';
import { livePlayer, type Controls } from './player.ts';
import { recorder } from './recorder.ts';

const page = document.body.dataset.page!;
const tell = (message: FromPlayer) => parent.postMessage(message, page);
function fail(error: Error & { details?: Pick<Failed, 'extensions'> }): void {
  tell({ failed: { message: error.message ?? String(error), extensions: error.details?.extensions } });
}

// As in a run, the VM's requests are never answered, so its blocks wait out their own time limits.
window.fetch = () => new Promise(() => {});

async function freePlay(json: ProjectJson, files: Files): Promise<Controls> {
  const player = livePlayer();
  const { vm } = player;
  player.appendTo(document.body);
  supplyFiles(player, json, files);
  const install = vm.installTargets.bind(vm);
  vm.installTargets = (targets, extensions, whole) => {
    admitExtensions(vm, extensions.extensionIDs);
    return install(targets, extensions, whole);
  };
  await vm.deserializeProject({ ...json, projectVersion: 3 });
  // As in Scratch, a custom block that never ends then slows the game, and does not freeze it.
  vm.setCompilerOptions({ warpTimer: true });
  vm.start();
  return { player, go: () => vm.greenFlag(), stop: () => vm.stopAll() };
}

let controls: Controls | undefined;

async function load({ json, files }: Game): Promise<void> {
  const bytesOf = (content: string) => async () => {
    const text = atob(content);
    return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  };
  const readers = new Map([...files].map(([name, content]) => [name, bytesOf(content)]));
  const project = parseProject(json);
  controls = await (location.pathname.endsWith('record')
    ? recorder(project, readers, (ending) => void ending.then((recorded) => tell({ recorded }), fail))
    : freePlay(project, readers));
  tell({ size: [controls.player.width, controls.player.height] });
}

addEventListener('message', ({ origin, data }: MessageEvent<ToPlayer>) => {
  if (origin !== page) return;
  if (typeof data === 'string') controls?.[data]();
  else load(data.load).catch(fail);
});
addEventListener('load', () => tell('waiting'));
