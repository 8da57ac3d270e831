// The agent's methods for `host-stage`. They run in the editor's page.
import { GandiError } from '../../base/errors.ts';
import { CHUNK_BYTES } from '../page/bytes.ts';
import type { Page } from '../page/page.ts';
import { view } from '../page/project.ts';
import { expectEditable } from '../page/saver.ts';
import type { StageRuntime } from './machine.ts';
import { StageRun, type StageJob } from './run.ts';

/** A run ends by itself when its caller has not come back for this long. */
const FORSAKEN_MS = 5000;
/** A character takes up to three bytes. */
const PIECE = CHUNK_BYTES / 4;

interface Request {
  id: string;
  generation: string;
  revision: string;
  cloud?: string;
  frameRate: number;
  job: StageJob;
  /** In milliseconds since 1970. */
  startBy: number;
}

let current: (Request & { run: StageRun; timer?: ReturnType<typeof setTimeout>; unsent?: string }) | undefined;

function admit({ frameLoop, currentStepTime, peripheralExtensions, renderer }: StageRuntime, frameRate: number): void {
  const refuse = (cause: string): never => {
    throw new GandiError('E_UNSUPPORTED', `${cause}, or use another runner.`);
  };
  const live = frameLoop ? frameLoop.framerate || 30 : Math.round(1000 / (currentStepTime ?? 1000 / 30));
  if (live !== frameRate)
    refuse(`The editor plays ${live} frames a second, and the project's settings say ${frameRate}. Make them agree`);
  const device = Object.keys(peripheralExtensions).find((id) => peripheralExtensions[id]!.isConnected());
  if (device) refuse(`A run would work the ${device} that is connected to the editor. Disconnect it`);
  if (!renderer.canvas.clientWidth) refuse("The editor's stage is hidden. Show it");
}

function awaitCaller(page: Page, { id }: Request): void {
  clearTimeout(current!.timer);
  current!.timer = setTimeout(() => void endRun(page, { id }), FORSAKEN_MS);
}

export const beginRun = (page: Page, request: Request): Promise<void> =>
  page.whenReady(request.startBy - Date.now(), () => {
    page.expectGeneration(request.generation);
    expectEditable(page, request.cloud);
    const { text, revision } = view(page);
    if (revision !== request.revision)
      throw new GandiError(
        'E_CONFLICT',
        'The project was edited in the editor just now, so nothing was played. Try again.',
      );
    const vm = page.vm as unknown as { runtime: StageRuntime };
    admit(vm.runtime, request.frameRate);
    if (vm.runtime.turboMode)
      request.job.notes.push({ kind: 'turbo', message: 'The editor is in turbo mode, and so was this run.' });
    current = { ...request, run: new StageRun(vm, text, request.job) };
    page.progress = 'playing a run';
    awaitCaller(page, request);
  });

/** Plays a slice. Once the run is over, each call gives the next piece of its outcome's JSON. */
export async function continueRun(page: Page, { id }: { id: string }): Promise<{ piece?: string; isLast?: boolean }> {
  const own = current;
  if (own?.id !== id)
    throw new GandiError(
      'E_EDITOR_TIMEOUT',
      `The editor heard nothing for ${FORSAKEN_MS / 1000} s and ended the run. Try again.`,
    );
  try {
    if (!own.run.outcome) {
      if (page.generation !== own.generation)
        throw new GandiError('E_BINDING', 'Another project was opened in the editor, which ended the run.');
      await own.run.playSlice();
    }
  } catch (error) {
    await endRun(page, own);
    throw error;
  }
  awaitCaller(page, own);
  if (!own.run.outcome) return {};
  const text = own.unsent ?? JSON.stringify(own.run.outcome);
  own.unsent = text.slice(PIECE);
  if (!own.unsent) await endRun(page, own);
  return { piece: text.slice(0, PIECE), isLast: !own.unsent };
}

export async function endRun(page: Page, { id }: { id: string }): Promise<void> {
  if (current?.id !== id) return;
  const { run, timer } = current;
  current = undefined;
  clearTimeout(timer);
  await run.end().finally(() => (page.progress = undefined));
}
