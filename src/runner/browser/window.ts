// A browser window as Node sees it. A window is slow to open, so it holds a new frame for each run.
import type { Browser, Frame, Page, Worker } from 'playwright-core';
import type { LookoutGlobals, PageGlobals, PageJob, PageReply } from './protocol.ts';
import { addFrame, frameOrigin, ORIGIN, serve, type ProjectFiles } from './site.ts';

/** One run's player. It has an origin of its own, so it finds nothing of an earlier run. */
export class PlayerFrame {
  /** Set once the frame is a search's, which can go on there. */
  searching?: Promise<unknown>;

  constructor(
    readonly frame: Frame,
    private readonly lookout: Worker,
  ) {}

  async play(job: PageJob): Promise<PageReply> {
    const playJob = (sent: string) => (window as unknown as PageGlobals).playJob(sent);
    return JSON.parse(await this.frame.evaluate(playJob, JSON.stringify(job))) as PageReply;
  }

  async search(job: unknown): Promise<PageReply<unknown>> {
    await (this.searching ??= this.frame.addScriptTag({ url: `${ORIGIN}/search.js` }));
    return this.frame.evaluate((sent) => (window as unknown as PageGlobals).searchJob(sent), job);
  }

  /** It answers even while a script holds the frame. */
  progress = (): Promise<number[]> =>
    this.lookout.evaluate(() => [...((self as LookoutGlobals).progress ?? [])]).catch(() => []);
}

export class PlayerWindow {
  private files?: ProjectFiles;
  private spare?: Promise<{ player: PlayerFrame; origin: string }>;
  private frames = 0;

  private constructor(private readonly page: Page) {}

  static async open(browser: Browser, onError: (error: unknown) => void): Promise<PlayerWindow> {
    const page = await browser.newPage({ locale: 'en-US', timezoneId: 'UTC', acceptDownloads: false });
    const it = new PlayerWindow(page);
    await serve(page, () => it.files, onError);
    await page.goto(ORIGIN, { timeout: 0 });
    return it;
  }

  /** Loads the next run's player ahead of time. */
  prepare = () => (this.spare ??= this.newFrame());

  /** Ends the last run, and gives a player that waits for the project in `files`. */
  async next(files: ProjectFiles): Promise<PlayerFrame> {
    const { player, origin } = await this.prepare();
    [this.spare, this.files] = [undefined, files];
    await this.page.evaluate((kept) => {
      for (const frame of document.querySelectorAll('iframe')) if (frame.src !== `${kept}/`) frame.remove();
    }, origin);
    // A cookie can be set for all the origins.
    await this.page.context().clearCookies();
    return player;
  }

  close = (): Promise<void> => this.page.close().catch(() => {});

  private async newFrame() {
    const { page } = this;
    const origin = frameOrigin(++this.frames);
    await page.evaluate(addFrame, origin);
    const frame = page.mainFrame().childFrames().at(-1)!;
    const [lookout] = await Promise.all([
      page.waitForEvent('worker', { predicate: (worker) => worker.url().startsWith(`blob:${origin}/`), timeout: 0 }),
      frame.evaluate(() => (window as unknown as PageGlobals).getReady()),
    ]);
    return { player: new PlayerFrame(frame, lookout), origin };
  }
}
