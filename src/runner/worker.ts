// The worker thread of the fast runner.
import { parentPort, workerData } from 'node:worker_threads';
import { lazy, type Lazy } from '../base/lazy.ts';
import { vmClass } from '../vm/bundle.ts';
import { requestAsset } from './asset-line.ts';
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
import { Session, type HeldProject } from './session.ts';

const setup = workerData as WorkerSetup;
const progress = new Progress(setup.progress);

let project: HeldProject;
let assetsById = new Map<number, Lazy<Uint8Array>>();
let lastSession: Session | undefined;

/** Keeps the assets that the new project shares with the last, as after an edit, and lets the rest go. */
function hold({ json, assets }: SentProject): void {
  const kept = assetsById;
  assetsById = new Map(assets.map(([, id]) => [id, kept.get(id) ?? fetchOnce(id)]));
  project = { json, assets: new Map(assets.map(([name, id]) => [name, assetsById.get(id)!])) };
  lastSession = undefined;
}

const fetchOnce = (id: number) => lazy(() => requestAsset(setup.assetLine, id));

async function play(job: PlayJob): Promise<Outcomes['play']> {
  if (job.project) hold(job.project);
  let session = lastSession?.leadsTo(job.recipe) ? lastSession : undefined;
  // A session that fails midway is at no recipe, so it is kept only on success.
  lastSession = undefined;
  session ??= await Session.open(project, job.recipe, progress);
  await session.playOn(job.recipe);
  const played = session.report(job);
  lastSession = session;
  return played;
}

async function convert(bytes: Uint8Array): Promise<Outcomes['convert']> {
  progress.enter('convert');
  const { convertSb2 } = await import('../vm/sb2.ts');
  return convertSb2(bytes);
}

async function answer(job: Job): Promise<Reply<unknown>> {
  try {
    return { value: await (job.kind === 'play' ? play(job) : convert(job.bytes)) };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

parentPort!.on('message', (job: Job) => void answer(job).then((reply) => parentPort!.postMessage(reply)));
vmClass();
