// Runs in the browser, ahead of the player's bundle. A page plays one run, in as many pieces as it is asked for.
import { lazy } from '../../base/lazy.ts';
import type { Recipe } from '../../driver/recipe.ts';
import { Camera } from '../../vm/camera.ts';
import type { Extension } from '../host.ts';
import { Progress } from '../progress.ts';
import { failureOf } from '../protocol.ts';
import { Session } from '../session.ts';
import { request, silenceFetch } from './network.ts';
import {
  PATHS,
  type AttemptGlobals,
  type PageGlobals,
  type PageJob,
  type PageOutcome,
  type PageReply,
  type SearchGlobals,
  type Shot,
} from './protocol.ts';
import { lensOn, loadInPlayer, unwatchedPlayer, type InPlayer, type Loading } from './scaffolding.ts';
import { viewOf } from './stage-view.ts';

silenceFetch();

const ownProgress = new Progress();

/** A second thread that shares the progress, from which Node can read it while a script holds this one. */
const startLookout = () =>
  new Promise((resolve) => {
    const source = 'onmessage = ({ data }) => { self.progress = new Int32Array(data); postMessage(0); }';
    const lookout = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
    lookout.onmessage = resolve;
    lookout.postMessage(ownProgress.memory);
  });

const player = lazy(unwatchedPlayer);
const text = (path: string) => request(path).then((response) => response.text());
const projectText = lazy(() => text(PATHS.project));
let session: Session<InPlayer> | undefined;

async function open(recipe: Recipe, progress: Progress): Promise<Session<InPlayer>> {
  const [json, names, code] = await Promise.all([projectText(), text(PATHS.assetNames), text(PATHS.extensions)]);
  const bytesAt = async (at: number) => new Uint8Array(await (await request(PATHS.asset(at))).arrayBuffer());
  const files = new Map((JSON.parse(names) as string[]).map((name, at) => [name, () => bytesAt(at)]));
  const extensions = JSON.parse(code) as Extension[];
  return Session.open(
    json,
    (parsed, world, editor) => {
      const enter: Loading['enter'] = (phase) => {
        progress.enter(phase);
        // What code draws as it starts is to repeat too, and not to be the game's first numbers.
        if (phase === 'extension') world.seed(~recipe.seed);
      };
      return loadInPlayer(parsed, { files, world, editor, player: player(), extensions, stubbed: recipe.stubs, enter });
    },
    recipe,
    progress,
  );
}

async function play(job: PageJob): Promise<PageOutcome> {
  session ??= await open(job.recipe, ownProgress);
  const { loaded } = session;
  const shots: Shot[] = [];
  const camera = job.picture && new Camera(loaded.vm.runtime, job.picture, lensOn(loaded, shots));
  return {
    ...(await session.playOn(job.recipe, job, camera)),
    shots,
    extensions: job.describes ? loaded.described() : undefined,
  };
}

async function replyTo<Value>(work: Promise<Value>): Promise<PageReply<Value>> {
  const reply = await work.then(
    (value) => ({ value }),
    (error: unknown) => ({ failure: failureOf(error) }),
  );
  return { reply, progress: [...new Int32Array(ownProgress.memory)] };
}

Object.assign(window, {
  async getReady() {
    const lookout = startLookout();
    player();
    await lookout;
  },
  playJob: async (job) => JSON.stringify(await replyTo(play(JSON.parse(job) as PageJob))),
  searchJob: async (job) => replyTo((window as unknown as SearchGlobals).search(job, await projectText(), ownProgress)),
  async openAttempt(recipe, progress) {
    const { loaded, driver } = await open(recipe, progress);
    return { driver, loaded: { ...loaded, stage: viewOf(loaded) } };
  },
  // A browser has room for only a few drawing contexts.
  dispose: () => player().renderer.gl.getExtension('WEBGL_lose_context')?.loseContext(),
} satisfies PageGlobals & AttemptGlobals);
