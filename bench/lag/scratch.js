// Times frames in official Scratch. It needs Chromium, and the packages of test/hosts.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { chromium } from 'playwright-core';
import { playerInput } from '../job.js';

/** The first second is left out, since the browser is still compiling Scratch and reading costumes. */
export const WARM_UP = 30;
const FRAMES = 300;
const FRAMES_AT_ONCE = 30;
/** A slow game is timed on fewer frames. */
const MOST_MS = 6000;
const PATIENCE_MS = 600_000;

const FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export const inputFor = (frames) => playerInput(FRAMES).filter(({ frame }) => frame < frames);

function scripts() {
  const packages = join(import.meta.dirname, '../../test/hosts/node_modules/@scratch');
  const ours = buildSync({ entryPoints: [join(import.meta.dirname, 'page.js')], bundle: true, write: false });
  return ['vm', 'render', 'storage', 'svg-renderer']
    .map((part) => readFileSync(join(packages, `scratch-${part}/dist/web/scratch-${part}.js`)))
    .concat(ours.outputFiles[0].text);
}

/** By the processor time of the page's own thread, which other programs hardly change. */
async function timeFrames(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function timed(step) {
    const now = async () =>
      1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
    const began = await now();
    await session
      .send('Runtime.evaluate', { expression: `play(${JSON.stringify(step)})`, awaitPromise: true })
      .then(
        ({ exceptionDetails }) => exceptionDetails && Promise.reject(new Error(exceptionDetails.exception.description)),
      );
    return (await now()) - began;
  }
  const play = (from, frames) => {
    const input = inputFor(from + frames).map((event) => ({ ...event, frame: event.frame - from }));
    return timed({ greenFlag: from === 0, frames, input: input.filter(({ frame }) => frame >= 0) });
  };
  await play(0, WARM_UP);
  let [frames, ms] = [WARM_UP, 0];
  for (; frames < FRAMES && ms < MOST_MS; frames += FRAMES_AT_ONCE)
    ms += (await play(frames, FRAMES_AT_ONCE)) - (await play(frames, 0));
  return { frames, ms: ms / (frames - WARM_UP) };
}

/** `measure` takes an .sb3, and gives how many `frames` it played, and the mean `ms` of those after the warm-up. */
export async function openScratch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  const files = new Map(scripts().map((script, at) => [`/${at}.js`, script]));
  const tags = [...files.keys()].map((path) => `<script src="${path}"></script>`);
  files.set('/', `<!doctype html><meta charset="utf-8"><body>${tags.join('')}`);
  const server = createServer(({ url }, response) => response.end(files.get(url))).listen(0, '127.0.0.1');
  await once(server, 'listening');

  async function measure(path) {
    files.set('/project', readFileSync(path));
    const page = await browser.newPage();
    const watchdog = setTimeout(() => page.close(), PATIENCE_MS);
    try {
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
      await page.evaluate('load()');
      return await timeFrames(page);
    } finally {
      clearTimeout(watchdog);
      await page.close();
    }
  }
  return { measure, close: () => (server.close(), browser.close()) };
}
