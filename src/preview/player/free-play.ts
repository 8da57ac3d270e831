// The game as its editor plays it. Each new version is loaded into the same player.
import type { Editor } from '../../blocks/index.ts';
import type { Clock } from '../../driver/world.ts';
import { supplyFiles, type Player } from '../../runner/browser/scaffolding.ts';
import { followRules } from '../../vm/rules/index.ts';
import { admitExtensions, parseProject } from '../../vm/support.ts';
import { keepMedia } from './media.ts';
import type { Game } from './messages.ts';
import { filesOf, livePlayer, type Controls } from './player.ts';

type Helper = Parameters<Player['storage']['addHelper']>[0];

const realClock: Clock = {
  reads: 0,
  clockReads: 0,
  wastedDraws: 0,
  get now() {
    return Date.now();
  },
  readClock: () => Date.now(),
  spinUntil() {},
};

/** `load` leaves the last game in place if the new one fails. */
export function freePlay(editor: Editor): Controls & { load(game: Game): Promise<void> } {
  const player = livePlayer();
  const { vm, storage, renderer } = player;
  followRules(vm, editor, realClock);
  let loading: Game, lastGood: Game | undefined, helper: Helper;
  player.appendTo(document.body);
  // A helper cannot be taken out again.
  storage.addHelper({ load: (...asked) => helper.load(...asked) });
  const forwarded = { createAsset: storage.createAsset.bind(storage), addHelper: (it: Helper) => (helper = it) };
  const freeUnusedMedia = keepMedia(player, (file) => loading.files.get(file)?.hash);
  const install = vm.installTargets.bind(vm);
  vm.installTargets = (targets, extensions, whole) => {
    admitExtensions(vm, extensions.extensionIDs);
    return install(targets, extensions, whole);
  };

  async function put(game: Game): Promise<void> {
    const json = parseProject((loading = game).json);
    supplyFiles({ ...player, storage: forwarded }, json, filesOf(game));
    // With no frame drawn meanwhile, the last picture stays.
    vm.runtime.frameLoop.stop();
    await vm.deserializeProject({ ...json, projectVersion: 3 }).finally(freeUnusedMedia);
    // The player makes a monitor once, and never moves or removes it.
    for (const { root } of player._monitors.values()) root.remove();
    player._monitors.clear();
    // As in Scratch, a custom block that never ends then slows the game, and does not freeze it.
    vm.setCompilerOptions({ warpTimer: true });
    renderer.dirty = true;
    vm.start();
    lastGood = game;
  }

  async function load(game: Game): Promise<void> {
    try {
      await put(game);
    } catch (error) {
      if (lastGood) await put(lastGood);
      throw error;
    }
  }
  return { player, load, go: () => vm.greenFlag(), stop: () => vm.stopAll() };
}
