import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Browser, CDPSession, Page, Worker } from 'playwright-core';
import { GandiError } from '../../base/errors.ts';
import { leadsTo, type Recipe } from '../../driver/recipe.ts';
import type { Project } from '../../project/model.ts';
import type { ExtensionCode } from '../../vm/run-extension.ts';
import { wantedIn, watchesFromStart, type Played, type PlayOptions } from '../host.ts';
import { Player } from '../player.ts';
import { failureOf } from '../protocol.ts';
import { launchChromium, type BrowserSettings } from './chromium.ts';
import { playedFrom } from './outcome.ts';
import type { LookoutGlobals, PageGlobals, PageJob, PageOutcome, PageReply } from './protocol.ts';
import { ORIGIN, serve } from './site.ts';

const LOOK_MS = 25;

/** One browser with one page, as Node sees it. Each new run gets the page afresh. */
export class Tab extends Player {
  private readonly browser: Promise<Browser>;
  private page?: Page;
  private lookout?: Worker;
  private system?: CDPSession;
  private processorMs = 0;
  private readonly secondsByProcess = new Map<number, number>();
  /** Where the page's run stands, if it can be continued. */
  private paused?: Recipe;
  private extensions: ExtensionCode[] = [];

  constructor(private readonly settings: BrowserSettings) {
    super();
    this.browser = launchChromium(settings);
    this.browser.then(
      (browser) => browser.once('disconnected', () => this.fail('the browser closed')),
      (error: unknown) => this.fail(error),
    );
  }

  async play(project: Project, recipe: Recipe, options: PlayOptions): Promise<Played> {
    const job = { recipe, ...wantedIn(options) };
    const extensions = job.tryExtension ? [job.tryExtension] : (this.settings.extensionsFor?.(project) ?? []);
    if (!isDeepStrictEqual(extensions, this.extensions)) this.paused = undefined;
    this.extensions = extensions;
    const begin = () => void this.send(project, job).catch((error: unknown) => this.fail(error));
    const outcome = await this.run<PageOutcome>(begin, options);
    this.paused = recipe;
    return playedFrom(outcome, job.picture);
  }

  protected async stop(): Promise<void> {
    await (await this.browser.catch(() => undefined))?.close();
  }

  protected workedMs(): number {
    return this.processorMs;
  }

  private fail(cause: unknown): void {
    void this.end(cause instanceof GandiError ? cause : this.crash(failureOf(cause).message.split('\n')[0]!));
  }

  private async send(project: Project, job: PageJob): Promise<void> {
    const { paused } = this;
    this.paused = undefined;
    const page = (this.page ??= await (await this.browser).newPage({ locale: 'en-US', timezoneId: 'UTC' }));
    this.system ??= await (await this.browser).newBrowserCDPSession();
    if (project !== this.project || watchesFromStart(job) || !paused || !leadsTo(paused, job.recipe)) {
      this.project = project;
      await serve(page, project, this.extensions, (error) => this.fail(error));
      [this.lookout] = await Promise.all([
        page.waitForEvent('worker', { timeout: 0 }),
        page.goto(ORIGIN, { timeout: 0 }),
      ]);
    }
    const replied = new AbortController();
    void this.followProgress(replied.signal);
    const text = await page
      .evaluate((sent) => (window as unknown as PageGlobals).playJob(sent), JSON.stringify(job))
      .finally(() => replied.abort());
    const { reply, progress } = JSON.parse(text) as PageReply;
    new Int32Array(this.progress.memory).set(progress);
    this.answer(reply);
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
  private async followProgress(until: AbortSignal): Promise<void> {
    const look = () => [...((self as LookoutGlobals).progress ?? [])];
    while (!until.aborted) {
      await this.countProcessorTime().catch(() => {});
      const cells = await this.lookout!.evaluate(look).catch(() => []);
      if (!until.aborted) new Int32Array(this.progress.memory).set(cells);
      await sleep(LOOK_MS);
    }
  }
}
