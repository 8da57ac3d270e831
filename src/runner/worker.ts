// The worker thread of the fast runner.
import { parentPort, workerData } from 'node:worker_threads';
import { saveCodeCaches } from '../base/code-cache.ts';
import { lazy, type Lazy } from '../base/lazy.ts';
import { leadsTo } from '../driver/recipe.ts';
import { vmClass } from '../vm/bundle.ts';
import type { Loaded } from '../vm/load.ts';
import { cameraOn } from '../vm/picture.ts';
import { requestAsset } from './asset-line.ts';
import { HeldProject } from './held-project.ts';
import { watchesFromStart } from './host.ts';
import { Progress } from './progress.ts';
import {
  failureOf,
  type Job,
  type Outcomes,
  type PlayJob,
  type Reply,
  type SentProject,
  type WorkerSetup,
} from './protocol.ts';
import type { Session } from './session.ts';

const setup = workerData as WorkerSetup;
const progress = new Progress(setup.progress);

let project: HeldProject;
let assetsById = new Map<number, Lazy<Uint8Array>>();
let lastSession: Session<Loaded> | undefined;

/** Keeps the assets that the new project shares with the last, as after an edit, and lets the rest go. */
function hold({ json, assets }: SentProject): void {
  const kept = assetsById;
  assetsById = new Map(assets.map(([, id]) => [id, kept.get(id) ?? fetchOnce(id)]));
  project = new HeldProject(json, new Map(assets.map(([name, id]) => [name, assetsById.get(id)!])));
  lastSession = undefined;
}

const fetchOnce = (id: number) => lazy(() => requestAsset(setup.assetLine, id));

async function play(job: PlayJob): Promise<Outcomes['play']> {
  let session =
    lastSession && !watchesFromStart(job) && leadsTo(lastSession.played, job.recipe) ? lastSession : undefined;
  // A session that fails midway is at no recipe, so it is kept only on success.
  lastSession = undefined;
  session ??= await project.open(job.recipe, progress);
  const filming = job.picture && cameraOn(session.loaded, job.picture);
  const played = await session.playOn(job.recipe, job, filming?.camera);
  if (filming) played.picture = filming.film.finish();
  lastSession = session;
  // The process may end as soon as it has its answer.
  saveCodeCaches();
  return played;
}

/** Does a part of a search, of which the runner knows only that it needs the project. */
type Explorer = (search: unknown, project: HeldProject, progress: Progress) => Promise<unknown>;

async function convert(bytes: Uint8Array): Promise<Outcomes['convert']> {
  progress.enter('convert');
  const { convertSb2 } = await import('../vm/sb2.ts');
  return convertSb2(bytes);
}

async function answer(job: Job, explore: Explorer): Promise<Reply<unknown>> {
  try {
    if (job.kind === 'convert') return { value: await convert(job.bytes) };
    if (job.project) hold(job.project);
    return { value: await (job.kind === 'play' ? play(job) : explore(job.search, project, progress)) };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

export function serve(explore: Explorer): void {
  parentPort!.on('message', (job: Job) => void answer(job, explore).then((reply) => parentPort!.postMessage(reply)));
  vmClass();
}
