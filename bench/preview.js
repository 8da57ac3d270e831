// node bench/preview.js [PROJECT…]: the preview's first load, and the time from a saved edit until the page shows it.
// It needs a build and Chromium.
import { execFileSync } from 'node:child_process';
import { basename } from 'node:path';
import { chromium } from 'playwright-core';
import { bring, command, withServer } from './doors.js';

const ROUNDS = 5;
const PATIENCE_MS = 300_000;
const SCRIPT = 'onFlag(() => { wait(1); });';
const FLAGS = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'];

const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath, args: FLAGS });

/** Milliseconds from now until the page lists that page of scripts, and until it has a new game ready to play. */
function untilShown(page, file) {
  const began = performance.now();
  const until = (test) =>
    page
      .waitForFunction(test, file, { polling: 20, timeout: PATIENCE_MS })
      .then(() => Math.round(performance.now() - began));
  return Promise.all([
    until((name) => [...globalThis.document.querySelectorAll('h2.file')].some((it) => it.textContent.includes(name))),
    until(() => globalThis.loaded?.pop()),
  ]);
}

async function measure(path) {
  const { folder } = JSON.parse(command('inspect', path, '--json').stdout).targets[1];
  const { url } = JSON.parse(command('preview', path, '--json').stdout);
  const page = await browser.newPage();
  // The game's frame gives the stage's size once it has loaded a game.
  await page.addInitScript(`loaded = []; addEventListener('message', ({ data }) => data.size && loaded.push(true))`);
  const [first] = await Promise.all([untilShown(page, '.js'), page.goto(url)]);
  const edits = [];
  await withServer(async (call) => {
    for (let round = 0; round < ROUNDS; round++) {
      const file = `${folder}/timed-${round}.js`;
      await page.waitForTimeout(700);
      await call('gandi_write', { path, file, content: SCRIPT });
      edits.push(await untilShown(page, file));
    }
  });
  await page.close();
  const medians = [0, 1].map((at) => edits.map((times) => times[at]).sort((a, b) => a - b)[ROUNDS >> 1]);
  console.log(`| ${[basename(path), ...first, ...medians].join(' | ')} |`);
}

try {
  const projects = process.argv.slice(2);
  console.log('| project | first scripts ms | first game ms | edit to scripts ms | edit to game ms |');
  console.log('| - | -: | -: | -: | -: |');
  for (const project of projects.length ? projects : ['examples/catch-the-apples']) await measure(bring(project));
} finally {
  await browser.close();
  command('stop');
}
