import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GALLERY } from '../../src/project/extensions.ts';
import { extensionCode, gameWith, inside, mockGallery, PAGE, saying } from '../support/extensions.ts';
import { contentsOf, tempFolder, writeFiles } from '../support/folders.ts';
import { mockMarket, TALLY, TALLY_PAGE } from '../support/market.ts';
import { agentIn } from '../support/tools.ts';

const RUN = { path: 'game', frames: 5, screenshot: false };
const FROM_GALLERY = { someoneTally: `${GALLERY}/someone/tally.js` };

/** The project alone, where nothing has been fetched. */
function onAnotherComputer(folder: string): string {
  const other = tempFolder();
  cpSync(join(folder, 'game'), join(other, 'game'), { recursive: true });
  rmSync(join(other, 'game/.gandi'), { recursive: true, force: true });
  return other;
}

test("a gallery's extension is named, checked, played and pinned with no install and no question", async () => {
  const { galleryUrl, requests, files } = await mockGallery({ 'someone/tally.js': TALLY });
  const folder = tempFolder(gameWith(FROM_GALLERY, TALLY_PAGE));
  writeFiles(folder, {
    'game/tests/a.yaml': 'version: 2\nscenarios:\n  - { name: counts, frames: 5, expect: [Box.saying == "110"] }\n',
  });
  const agent = agentIn(folder, { galleryUrl });
  await agent('open', { path: 'game' });
  expect(await agent('verify')).toMatchObject({ errors: [], warnings: [] });
  await expect(agent('write', { file: PAGE, content: TALLY_PAGE.replace('"minus"', '"mnus"') })).rejects.toThrow(
    /"minus"/,
  );
  expect(await agent('run', RUN)).toMatchObject({ runner: 'browser', said: ['110'] });
  expect((await agent('assert', { condition: 'Box.saying == "110"' })).failure).toBeUndefined();
  expect(await agent('test')).toMatchObject({ passed: true, total: 1 });
  expect((await agent('trace', { watch: ['Box.saying'], frames: 3 })).text).toContain('110');
  await agent('run', RUN);
  expect((await agent('screenshot')).describes).toContain('after 5 frames');
  expect(requests).toEqual(['/mirror/someone/tally.js']);

  files['someone/tally.js'] = TALLY.replace('-N', '+N');
  expect((await agentIn(folder)('run', RUN)).said).toEqual(['110']);

  const other = onAnotherComputer(folder);
  const [elsewhere, before] = [agentIn(other, { galleryUrl }), contentsOf(join(other, 'game'))];
  await expect(elsewhere('run', RUN)).rejects.toMatchObject({ code: 'E_EXTENSION_CHANGED' });
  expect(contentsOf(join(other, 'game'))).toEqual(before);
  const { text } = await elsewhere('extension', { path: 'game', id: 'someoneTally', install: true });
  expect(text).toMatch(/has changed, from SHA-256 \w{64} to \w{64}/);
  // 7 + 2 + 1.
  expect((await elsewhere('run', RUN)).said).toEqual(['1010']);
});

test('an .sb3 shows names and stays as it is, and TurboWarp supplies the address of "text"', async () => {
  const { galleryUrl } = await mockGallery({ 'lab/text.js': extensionCode('text', { width: '() => 12' }) });
  const folder = tempFolder(gameWith({}, saying('text_width')));
  await agentIn(folder)('pack', { path: 'game', output: 'game.sb3' });
  const before = readFileSync(join(folder, 'game.sb3'));
  const agent = agentIn(folder, { galleryUrl });
  expect((await agent('read', { path: 'game.sb3', file: PAGE })).text).toContain('say(textWidth());');
  expect((await agent('run', { ...RUN, path: 'game.sb3' })).said).toEqual(['12']);
  expect(readFileSync(join(folder, 'game.sb3'))).toEqual(before);
});

test("a block's new name takes nothing from a page that has that name already", async () => {
  const page = `${saying('own_width').replace('say', 'ownWidth();\n  say')}\nfunction ownWidth() {\n  say("mine");\n}\n`;
  const folder = tempFolder(gameWith({ own: inside(extensionCode('own', { width: '() => 12' })) }, page));
  expect((await agentIn(folder)('run', RUN)).said).toEqual(['mine', '12']);
});

test("an extension lives on the run's clock and seed, and finds its storage empty", async () => {
  const blocks = {
    time: '() => [new Date().toISOString(), performance.now(), frames, ticks].join()',
    luck: '() => [atStart, Math.random(), crypto.randomUUID(), crypto.getRandomValues(new Uint8Array(4))].join()',
    // The browser does this in real time, and the clock stands still meanwhile.
    slow: `async () => {
      const began = Date.now();
      const image = new Image();
      await new Promise((onload) => Object.assign(image, { onload, src: document.createElement('canvas').toDataURL() }));
      await new Response(await new Blob(['x']).text()).text();
      return Date.now() - began;
    }`,
    stored: `async () => {
      const found = [localStorage.length, sessionStorage.length, document.cookie, (await indexedDB.databases()).length];
      [localStorage.a, sessionStorage.a, document.cookie] = [1, 1, 'a=1;domain=player.invalid'];
      await new Promise((onsuccess) => Object.assign(indexedDB.open('a'), { onsuccess }));
      return found.join();
    }`,
  };
  const start = `let [frames, ticks, atStart] = [0, 0, Math.random()];
    requestAnimationFrame(function again() { frames++; requestAnimationFrame(again); });
    setInterval((by) => (ticks += by), 100, 1)`;
  const says = saying(...Object.keys(blocks).map((opcode) => `own_${opcode}`));
  const page = says.replace('say', 'repeat(10, () => { changeX(1); });\n  say');
  const agent = agentIn(tempFolder(gameWith({ own: inside(extensionCode('own', blocks, start)) }, page)));
  const saidWith = async (seed: number): Promise<string[]> => (await agent('run', { ...RUN, frames: 20, seed })).said;
  const [first, other, again] = [await saidWith(1), await saidWith(2), await saidWith(1)];
  // Ten frames of 33 ms.
  expect(first).toEqual(['2026-01-01T00:00:00.330Z,330,11,3', expect.any(String), '33', '0,0,,0']);
  expect(again).toEqual(first);
  expect(other[1]!.split(',').filter((part, at) => at < 3 && first[1]!.includes(part))).toEqual([]);
});

const FOR_GANDI = `class Greeter {
  constructor(runtime) {
    this.runtime = runtime;
    this.say = runtime.getFormatMessage({ en: { hello: 'Hello, {who}' }, 'zh-cn': { hello: '你好，{who}' } });
  }
  getInfo = () => ({ id: 'some.greeter', name: 'Greeter', blocks: [
    { opcode: 'greet', blockType: 'command', text: 'greet' },
    { opcode: 'greeted', blockType: 'event', isEdgeActivated: false, text: 'when greeted' },
  ] });
  greet() {
    const words = this.say({ id: 'hello', default: 'hello' }, { who: 'Gandi' });
    this.runtime.startHatsWithParams('some.greeter_greeted', { parameters: { words } });
  }
}
window.tempExt = { Extension: Greeter, info: { extensionId: 'some.greeter' } };`;

test('an extension for Gandi comes from the market, where its project gives no address', async () => {
  const { marketUrl, requests } = await mockMarket({ 'some.greeter': FOR_GANDI });
  const page = 'onFlag(() => {\n  greeterGreet();\n});\n\ngreeterGreeted(() => {\n  say(hatParameter("words"));\n});\n';
  const manifest = JSON.stringify({ format: 2, editor: 'gandi', extensions: ['some.greeter'] });
  const folder = tempFolder({ ...gameWith({}, page), 'game/gandi.json': manifest });
  expect((await agentIn(folder, { marketUrl })('run', RUN)).said).toEqual(['Hello, Gandi']);
  expect(requests).toEqual(['/extensions/some.greeter', '/code/some.greeter.js']);
  expect((await agentIn(folder)('run', RUN)).said).toEqual(['Hello, Gandi']);
  expect((await agentIn(onAnotherComputer(folder), { marketUrl })('run', RUN)).said).toEqual(['Hello, Gandi']);
});

test('code that fails is refused by name, and can be stubbed beside code that works', async () => {
  const urls = {
    good: inside(extensionCode('good', { one: '() => 1' }, 'setTimeout(() => lateError, 0)')),
    broken: inside('noSuchThing();'),
    faulty: inside(extensionCode('faulty', { two: '() => missing' })),
  };
  const agent = agentIn(tempFolder(gameWith(urls, saying('good_one', 'broken_one', 'faulty_two'))));
  await expect(agent('run', RUN)).rejects.toThrow(/^broken: .*noSuchThing.*--stub broken/);
  await expect(agent('run', { ...RUN, stub: ['broken'] })).rejects.toThrow(
    /faulty_two failed \(missing is not defined\).*--stub faulty.*\n.*Box\/main.js:1/,
  );
  const { said, notes } = await agent('run', { ...RUN, stub: ['broken', 'faulty'] });
  expect(said).toEqual(['1']);
  expect(notes.map(({ kind }: { kind: string }) => kind)).toEqual(['stubbed', 'extension-error', 'third-party']);
});

test('explore finds input through an extension, whose state and storage start afresh in each attempt', async () => {
  const blocks = { press: '() => (localStorage.presses = ++presses + before)' };
  const code = extensionCode('own', blocks, 'let [presses, before] = [0, Number(localStorage.presses ?? 0)]');
  const page = 'let presses = 0;\n\nonKey("a", () => {\n  presses = ownPress();\n});\n';
  const agent = agentIn(tempFolder(gameWith({ own: inside(code) }, page)));
  const { reached, goal } = await agent('explore', { path: 'game', goal: 'Box.presses == 3', frames: 400 });
  expect([reached, goal.values]).toEqual([true, [expect.objectContaining({ value: 3 })]]);
  expect(await agent('test', { path: 'game' })).toMatchObject({ passed: true, total: 1 });
});

test("Face Sensing keeps its built-in names, and plays the gallery's pinned code", async () => {
  const code = extensionCode('faceSensing', { faceSize: '() => 7' });
  const { galleryUrl } = await mockGallery({ 'lab/face-sensing.js': code });
  const agent = agentIn(tempFolder(gameWith({}, 'onFlag(() => {\n  say(faceSize());\n});\n')), { galleryUrl });
  expect(await agent('run', RUN)).toMatchObject({ said: ['7'], pinned: [{ id: 'faceSensing' }] });
  expect(await agent('verify', { path: 'game' })).toMatchObject({ errors: [], warnings: [] });
});
