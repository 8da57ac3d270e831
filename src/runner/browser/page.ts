// Runs in the browser, ahead of the player's bundle. A page plays one run, in as many pieces as it is asked for.
import { Camera } from '../../vm/camera.ts';
import type { ExtensionCode } from '../../vm/run-extension.ts';
import { Progress } from '../progress.ts';
import { failureOf } from '../protocol.ts';
import { Session } from '../session.ts';
import { request, silenceFetch } from './network.ts';
import { PATHS, type PageGlobals, type PageJob, type PageOutcome, type PageReply, type Shot } from './protocol.ts';
import { lensOn, loadInPlayer, type InPlayer } from './scaffolding.ts';

silenceFetch();

const progress = new Progress();

/** A second thread that shares the progress, from which Node can read it while a script holds this one. */
const lookoutReady = new Promise((resolve) => {
  const source = 'onmessage = ({ data }) => { self.progress = new Int32Array(data); postMessage(0); }';
  const lookout = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
  lookout.onmessage = resolve;
  lookout.postMessage(progress.memory);
});

let session: Session<InPlayer> | undefined;

async function open({ recipe }: PageJob): Promise<Session<InPlayer>> {
  const text = (path: string) => request(path).then((response) => response.text());
  const [json, names, code] = await Promise.all([
    text(PATHS.project),
    text(PATHS.assetNames),
    text(PATHS.extensions),
    lookoutReady,
  ]);
  const bytesAt = async (at: number) => new Uint8Array(await (await request(PATHS.asset(at))).arrayBuffer());
  const files = new Map((JSON.parse(names) as string[]).map((name, at) => [name, () => bytesAt(at)]));
  const extensions = JSON.parse(code) as ExtensionCode[];
  return Session.open(
    json,
    (parsed, world, editor) => loadInPlayer(parsed, files, extensions, world, editor),
    recipe,
    progress,
  );
}

async function play(job: PageJob): Promise<PageOutcome> {
  session ??= await open(job);
  const { loaded } = session;
  const shots: Shot[] = [];
  const camera = job.picture && new Camera(loaded.vm.runtime, job.picture, lensOn(loaded, shots));
  return {
    ...(await session.playOn(job.recipe, job, camera)),
    shots,
    extensions: job.tryExtension && loaded.described(),
  };
}

Object.assign(window, {
  async playJob(job) {
    const reply = await play(JSON.parse(job) as PageJob).then(
      (value) => ({ value }),
      (error: unknown) => ({ failure: failureOf(error) }),
    );
    return JSON.stringify({ reply, progress: [...new Int32Array(progress.memory)] } satisfies PageReply);
  },
} satisfies PageGlobals);
