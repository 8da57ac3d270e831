// Runs in the game's frame, ahead of the player's bundle. A frame either plays or makes one recording.
import { parseProject } from '../../vm/support.ts';
import { freePlay } from './free-play.ts';
import type { FromPlayer, Game, Recording, ToPlayer } from './messages.ts';
import { filesOf, type Controls } from './player.ts';
import { recorder } from './recorder.ts';

const page = document.body.dataset.page!;
const tell = (message: FromPlayer) => parent.postMessage(message, page);
function fail(error: Error): void {
  tell({ failed: { message: error.message ?? String(error) } });
}

// As in a run, the VM's requests are never answered, so its blocks wait out their own time limits.
window.fetch = () => new Promise(() => {});

let playing: ReturnType<typeof freePlay> | undefined;
let controls: Controls | undefined;

async function load(game: Game): Promise<void> {
  if (location.pathname.endsWith('record')) {
    const onStart = (ending: Promise<Recording>) => void ending.then((recorded) => tell({ recorded }), fail);
    controls = await recorder(parseProject(game.json), filesOf(game), game.as, onStart);
  } else {
    await (playing ??= freePlay(game.as)).load(game);
    controls = playing;
  }
  tell({ size: [controls.player.width, controls.player.height] });
}

let lastOrder: Promise<unknown> = Promise.resolve();
let newest: Game | undefined;

// An order waits for a load that is under way, and of the games that wait only the newest is loaded.
addEventListener('message', ({ origin, data }: MessageEvent<ToPlayer>) => {
  if (origin !== page) return;
  if (typeof data !== 'string') newest = data.load;
  const obey = () => (typeof data === 'string' ? controls?.[data]() : data.load === newest && load(data.load));
  lastOrder = lastOrder.then<unknown>(obey).catch(fail);
});
addEventListener('load', () => tell('waiting'));
