import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { GALLERY } from '../../src/project/extensions.ts';
import { launchChromium } from '../../src/runner/browser/chromium.ts';
import { APPLES } from '../support/apples.ts';
import { inside, mockGallery } from '../support/extensions.ts';
import { gameAt } from '../support/tools.ts';

const STAGE = `// {"framerate":60,"width":640,"height":360} // _twconfig_

let score = 0;
let best = cloud("☁ best", 0);
onFlag(() => { best = block("magic_number", {}) + block("some.more_number", {}); playNote(60, 0.1); });
`;

const MAGIC = `Scratch.extensions.register({
  getInfo: () => ({ id: 'magic', blocks: [{ opcode: 'number', blockType: 'reporter', text: 'number' }] }),
  number: () => 42,
});`;

const FOR_GANDI = `window.tempExt = { Extension: class {
  getInfo = () => ({ id: 'some.more', blocks: [{ opcode: 'number', blockType: 'reporter', text: 'number' }] });
  number() { return 100; }
} };`;

test('an exported game plays with the network off, with its settings, music and extensions', async () => {
  const { galleryUrl } = await mockGallery({ 'magic.js': MAGIC });
  const extensionURLs = { magic: `${GALLERY}/magic.js`, 'some.more': inside(FOR_GANDI) };
  const manifest = JSON.stringify({ format: 2, extensions: ['magic'], extra: { extensionURLs } });
  const { newAgent, folder } = await gameAt('game', { ...APPLES, 'stage/main.js': STAGE, 'gandi.json': manifest });
  await (
    await newAgent({ galleryUrl })
  )('export', { output: 'game.html' });

  const browser = await launchChromium({ allowNetwork: false });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true });
  const trouble: string[] = [];
  page.on('request', (request) => /^(file|data|blob):/.test(request.url()) || trouble.push(request.url()));
  page.on('websocket', (socket) => trouble.push(socket.url()));
  page.on('pageerror', (error) => trouble.push(error.message));
  await page.goto(pathToFileURL(join(folder, 'game.html')).href);
  await page.click('#launch');

  const basket = `vm.runtime.getSpriteTargetByName('Basket')`;
  await page.waitForFunction(`${basket}.y === -150`);
  await page.keyboard.down('ArrowRight');
  await page.waitForFunction(`${basket}.x > 40`);
  expect(await page.evaluate('[vm.runtime.frameLoop.framerate, scaffolding.width]')).toEqual([60, 640]);
  expect(await page.evaluate('Object.values(localStorage).map(JSON.parse)')).toEqual([{ '☁ best': 142 }]);
  expect(trouble).toEqual([]);
});
