// A search in the browser runner's page. Each attempt plays in a new frame, so its extensions start afresh.
import { GandiError } from '../../../base/errors.ts';
import type { Recipe } from '../../../driver/recipe.ts';
import { PATHS, type AttemptGlobals, type SearchGlobals } from '../../../runner/browser/protocol.ts';
import { failureOf } from '../../../runner/protocol.ts';
import type { ExploreJob } from './job.ts';
import { work } from './work.ts';

let last: { frame: HTMLIFrameElement; page: AttemptGlobals } | undefined;

/** The frames share an origin, and so their storage. */
async function emptyStorage(): Promise<void> {
  localStorage.clear();
  sessionStorage.clear();
  const deleted = (name = '') =>
    new Promise((done) => Object.assign(indexedDB.deleteDatabase(name), { onsuccess: done, onerror: done }));
  await Promise.all([
    ...(await indexedDB.databases()).map(({ name }) => deleted(name)),
    ...(await cookieStore.getAll()).map(({ name }) => cookieStore.delete(name!)),
    ...(await caches.keys()).map((name) => caches.delete(name)),
  ]);
}

async function newFrame(): Promise<AttemptGlobals> {
  last?.page.dispose();
  last?.frame.remove();
  await emptyStorage();
  const frame = Object.assign(document.createElement('iframe'), { src: PATHS.attempt });
  frame.style.cssText = 'position:fixed;inset:0;border:0;width:100vw;height:100vh';
  await new Promise((loaded) => (document.body.appendChild(frame).onload = loaded));
  return (last = { frame, page: frame.contentWindow as unknown as AttemptGlobals }).page;
}

Object.assign(window, {
  search(job, text, progress) {
    const open = async (recipe: Recipe) => {
      const page = await newFrame();
      // Each frame has a class of errors of its own.
      return page.openAttempt(recipe, progress).catch((error: GandiError) => {
        throw error.code
          ? new GandiError(error.code, error.message, error.details)
          : new Error(failureOf(error).message);
      });
    };
    return work(job as ExploreJob, { open, text }, progress);
  },
} satisfies SearchGlobals);
