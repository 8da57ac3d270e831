import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { CDPSession } from 'playwright-core';
import { GandiError } from '../../base/errors.ts';
import { leadsTo, type Recipe } from '../../driver/recipe.ts';
import type { Project } from '../../project/model.ts';
import { stubAdvice } from '../../vm/stubs.ts';
import { wantedIn, watchesFromStart, type Extension, type Played, type PlayOptions } from '../host.ts';
import { Player } from '../player.ts';
import { failureOf } from '../protocol.ts';
import type { BrowserSettings } from './chromium.ts';
import { playedFrom } from './outcome.ts';
import type { PageReply } from './protocol.ts';
import { launchSealed, type Launched } from './seal.ts';
import { filesOf } from './site.ts';
import { PlayerWindow, type PlayerFrame } from './window.ts';

const LOOK_MS = 25;
/** By then a command that plays once has closed the browser. */
const SPARE_AFTER_MS = 100;

function requireApproved(extensions: readonly Extension[], whyUnsealed: string): void {
  if (extensions.every(({ isApproved }) => isApproved)) return;
  const ids = extensions.flatMap((it) => (it.isApproved ? [] : it.ids));
  throw new GandiError(
    'E_APPROVAL',
    `The browser is not sealed here: ${whyUnsealed}. So a person has to approve the code of ${ids.join(', ')}, and none of it was run. Call "extension" with each id and install, which asks them. ${stubAdvice(ids)}`,
    { extensions: ids },
  );
}

/** One browser, as Node sees it. Each new run gets a frame of its own. */
export class Tab extends Player {
  readonly launched: Promise<Launched>;
  private window?: PlayerWindow;
  private frame?: PlayerFrame;
  private spareTimer?: NodeJS.Timeout;
  private system?: CDPSession;
  private processorMs = 0;
  private readonly secondsByProcess = new Map<number, number>();
  /** Where the page's run stands, if it can be continued. */
  private paused?: Recipe;
  private extensions: readonly Extension[] = [];

  constructor(settings: BrowserSettings) {
    super();
    this.launched = launchSealed(settings);
    this.launched.then(
      ({ browser }) => browser.once('disconnected', () => this.fail('the browser closed')),
      (error: unknown) => this.fail(error),
    );
  }

  async play(project: Project, recipe: Recipe, options: PlayOptions): Promise<Played> {
    const [job, { paused }] = [{ recipe, ...wantedIn(options) }, this];
    const goesOn = paused !== undefined && !watchesFromStart(job) && leadsTo(paused, recipe);
    const outcome = await this.inFrame(project, options, goesOn, (frame) => frame.play(job));
    this.paused = recipe;
    const played = await playedFrom(outcome, job.picture);
    this.spareTimer = setTimeout(() => void this.window?.prepare().catch(() => {}), SPARE_AFTER_MS).unref();
    return played;
  }

  explore(project: Project, job: unknown, options: PlayOptions): Promise<unknown> {
    return this.inFrame(project, options, this.frame?.searching !== undefined, (frame) => frame.search(job));
  }

  protected async stop(): Promise<void> {
    clearTimeout(this.spareTimer);
    await (await this.launched.catch(() => undefined))?.browser.close();
  }

  protected workedMs(): number {
    return this.processorMs;
  }

  private fail(cause: unknown): void {
    void this.end(cause instanceof GandiError ? cause : this.crash(failureOf(cause).message.split('\n')[0]!));
  }

  /** Does one job, in the last frame if it `goesOn` from there with the same project and code. */
  private inFrame<T>(
    project: Project,
    options: PlayOptions,
    goesOn: boolean,
    job: (frame: PlayerFrame) => Promise<PageReply<T>>,
  ): Promise<T> {
    const { extensions = [] } = options;
    const staysInFrame = goesOn && project === this.project && isDeepStrictEqual(extensions, this.extensions);
    // Frames may share a process, and code must not be able to hold up a run that does not use it.
    const staysInWindow = this.extensions.every(({ base64 }) => extensions.some((it) => it.base64 === base64));
    [this.project, this.extensions, this.paused] = [project, extensions, undefined];
    clearTimeout(this.spareTimer);
    const send = async () => {
      const { browser, unsealed } = await this.launched;
      if (unsealed) requireApproved(extensions, unsealed);
      this.system ??= await browser.newBrowserCDPSession();
      if (!staysInWindow) void this.window?.close();
      if (!staysInWindow || !this.window) this.window = await PlayerWindow.open(browser, (error) => this.fail(error));
      if (!staysInFrame) this.frame = await this.window.next(filesOf(project, extensions));
      const replied = new AbortController();
      void this.followProgress(this.frame!, replied.signal);
      const { reply, progress } = await job(this.frame!).finally(() => replied.abort());
      new Int32Array(this.progress.memory).set(progress);
      this.answer(reply);
    };
    return this.run<T>(() => void send().catch((error: unknown) => this.fail(error)), options);
  }

  /** Scripts run in the renderer's process, and wait for the one that draws. */
  private async countProcessorTime(): Promise<void> {
    const { processInfo } = await this.system!.send('SystemInfo.getProcessInfo');
    for (const { id, cpuTime } of processInfo.filter(({ type }) => /^(renderer|gpu)/i.test(type))) {
      this.processorMs += 1000 * Math.max(0, cpuTime - (this.secondsByProcess.get(id) ?? cpuTime));
      this.secondsByProcess.set(id, cpuTime);
    }
  }

  /** Keeps a copy of the page's progress for the watchdog. */
  private async followProgress(frame: PlayerFrame, until: AbortSignal): Promise<void> {
    while (!until.aborted) {
      await this.countProcessorTime().catch(() => {});
      const cells = await frame.progress();
      if (!until.aborted) new Int32Array(this.progress.memory).set(cells);
      await sleep(LOOK_MS);
    }
  }
}
