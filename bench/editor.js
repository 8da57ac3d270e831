// node bench/editor.js [PROJECT…]: one changed script, from the MCP call until the Scratch editor has drawn it.
// It needs a build, Chromium and npm ci --prefix test/hosts.
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { bring, command, withServer } from './doors.js';

const ROUNDS = 15;
/** What the editor takes to draw the same workspace again, with no edit. */
const REDRAW = `((began) => (editorVm.emitWorkspaceUpdate(), Math.round(performance.now() - began)))(performance.now())`;
const mark = (round) => String(987_000 + round);

const outfile = resolve('node_modules/.cache/scratch-editor.mjs');
const entryPoints = ['test/hosts/support/scratch-editor.ts'];
await build({ entryPoints, outfile, format: 'esm', platform: 'node' });
const editor = await (await import(pathToFileURL(outfile))).startScratchEditor();

async function measure(page, path) {
  const { targets } = JSON.parse(command('inspect', path, '--json').stdout);
  const largest = targets.reduce((most, target) => (target.blocks > most.blocks ? target : most));
  const file = `${largest.folder}/timed.js`;
  const [times, redraws] = [[], []];
  const work = async (call) => {
    await call('gandi_open', { path, editor: true, force: true });
    await call('gandi_write', { file, content: `onFlag(() => { wait(${mark(0)}); });` });
    for (let round = 1; round <= ROUNDS; round++) {
      const began = performance.now();
      await call('gandi_patch', { edits: [{ file, old: mark(round - 1), new: mark(round) }] });
      await page.waitForFunction(
        `document.querySelector('.blocklyBlockCanvas').textContent.includes('${mark(round)}')`,
      );
      times.push(Math.round(performance.now() - began));
      await page.waitForTimeout(300);
      redraws.push(await page.evaluate(REDRAW));
      await page.waitForTimeout(300);
    }
  };
  await withServer(work, { GANDI_PORT: String(editor.port) });
  for (const all of [times, redraws]) all.sort((a, b) => a - b);
  console.log(
    `| ${basename(path)} | ${largest.blocks} | ${times[0]} | ${times[ROUNDS >> 1]} | ${redraws[ROUNDS >> 1]} |`,
  );
}

try {
  const page = await editor.visit();
  const projects = process.argv.slice(2);
  console.log(
    '| project | blocks in the sprite | fastest ms | median ms | the editor redrawing alone |\n| - | -: | -: | -: | -: |',
  );
  for (const project of projects.length ? projects : ['examples/catch-the-apples']) await measure(page, bring(project));
} finally {
  await editor.close();
}
