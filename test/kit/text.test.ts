import { writeFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFontFile } from '../../src/stage/fonts.ts';
import { block } from '../stage/scene.ts';
import { inkIn } from '../support/ink.ts';
import { gameAt, STORES } from '../support/tools.ts';

const PAGE = 'sprites/Hud/main.js';
const page = (script: string) =>
  `import { drawText, textWidth } from "gandi/text";\nlet out = [];\nonFlag(() => {\n${script}\n});\n`;

async function hud(script: string, { path = 'game', files = {}, glyphs = true } = {}) {
  const game = await gameAt(path, {
    'sprites/Hud/costumes/dot.svg': block(8, 8, 'white'),
    [PAGE]: page(script),
    ...files,
  });
  if (glyphs) await game.agent('costume', { target: 'Hud', glyphs: true });
  const ink = async (color: string) => inkIn((await game.agent('run', { frames: 1 })).picture.bytes, color);
  return { ...game, ink };
}

describe('drawText', { timeout: 60_000 }, () => {
  test('aligns at x, with y in the middle, and in the exact colour', async () => {
    const { ink } = await hud(`
      drawText("HIH", 0, 100, { size: 64, color: "#123456" });
      drawText("HIH", 0, 0, { size: 64, color: "#808080", align: "center" });
      drawText("HIH", 0, -100, { size: 64, color: "#ff9900", align: "right" });`);
    // In Noto Sans Medium, H is 0.75 em wide, I is 0.36, both are 0.714 high, and H has a margin of 0.095.
    const near = (value: number) => expect.closeTo(value, -0.5);
    expect(await ink('#123456')).toEqual({ left: near(6), right: near(113), top: near(122), bottom: near(76) });
    expect(await ink('#808080')).toMatchObject({ left: near(-53.5), right: near(53.5) });
    expect(await ink('#ff9900')).toMatchObject({ left: near(-113), right: near(-6) });
  });

  test('wraps English at spaces and Chinese anywhere but before its punctuation', async () => {
    const { ink } = await hud(`
      drawText("HH HH HHH", -200, 150, { size: 32, width: 120, color: "#ff0000" });
      drawText("田田田田。", 0, 0, { size: 32, width: 130, color: "#0000ff" });`);
    const [english, chinese] = [await ink('#ff0000'), await ink('#0000ff')];
    expect([english!.right, english!.bottom]).toEqual([expect.closeTo(-99, -0.7), expect.closeTo(98, -0.7)]);
    expect([chinese!.right, chinese!.bottom]).toEqual([expect.closeTo(92, -0.7), expect.closeTo(-54, -0.7)]);
  });

  test("lets text run off the stage, and does not pile it up at the stage's edge", async () => {
    const { ink } = await hud('drawText("HHHHHHHHHHHHHHHHHHHHHHHH", 245, 0, { size: 12, color: "#ff0000" });');
    expect(await ink('#ff0000')).toBeUndefined();
  });

  test('leaves the sprite as it was, even far off the stage', async () => {
    const { agent, ink } = await hud(
      `switchCostume("wide"); setSize(33.25); pointInDirection(-45); setEffect("brightness", 100); goToXY(600, 0);
      drawText("Hi", 0, 0, { size: 90 });
      out.push(textWidth("Hi"));`,
      { files: { 'sprites/Hud/costumes/wide.svg': block(1600, 1600, 'black') } },
    );
    const { targets } = await agent('run', { frames: 1 });
    expect(targets[1]).toMatchObject({ x: 600, y: 0, size: 33.25, direction: -45, costume: 'wide' });
    expect(await ink('#000000')).toBeUndefined();
  });

  test('stops the game at an alignment that it does not have', async () => {
    const { agent } = await hud('drawText("a", 0, 0, { align: "middle" });');
    await expect(agent('run', { frames: 1 })).rejects.toThrow(/no align "middle"/);
  });
});

describe.each(STORES)('glyphs in %s', { timeout: 60_000 }, (path) => {
  test('a missing one is named by a write and by check, shows as a box, and one call adds it', async () => {
    const { agent, ink } = await hud('drawText("a", 0, 0);', { path, glyphs: false });
    const call = 'gandi costume --target "Hud" --glyphs';
    expect((await agent('verify')).text).toContain(`no glyphs for English letters and digits. Add them: ${call}`);
    await agent('costume', { target: 'Hud', glyphs: true });
    await agent('read', { file: PAGE });
    const content = page(`// 注释
      const ITEMS = [{ name: "开始", color: "#ff0000" }];
      const label = (item) => drawText(\`\${item.name}!\`, 0, 0, { color: item.color, size: 40 });
      ITEMS.forEach(label);
      think("想");`);
    const warning = `no glyphs for "开始", or for text in #ff0000. Add them: ${call}`;
    expect((await agent('write', { file: PAGE, content })).text).toContain(warning);
    expect((await agent('verify')).text).toContain(warning);
    expect(await ink('#ff00ff')).toBeDefined();

    await agent('costume', { target: 'Hud', glyphs: true });
    expect((await agent('verify')).text).toContain('0 warnings');
    expect([await ink('#ff00ff'), await ink('#ff0000')]).toEqual([undefined, expect.anything()]);
    expect((await agent('inspect', { target: 'Hud' })).text).toContain('costumes: "dot"\n  glyphs: 194 costumes');
    expect((await agent('costume', { target: 'Hud', glyphs: true })).changed).toEqual([]);
  });
});

describe('glyphs', { timeout: 60_000 }, () => {
  test('the font and extra letters are remembered', async () => {
    const { agent, folder } = await hud('out.push(textWidth("i", { size: 64 }));');
    writeFileSync(join(folder, 'own.ttf'), readFileSync(scratchFontFile('Pixel')));
    await agent('costume', { glyphs: true, font: 'own.ttf', letters: '你😀' });
    expect(await agent('costume', { glyphs: true })).toMatchObject({ font: 'own.ttf', changed: [] });
    expect((await agent('costume', { glyphs: true, letters: '好😀' })).text).toMatch(/has 😀.*96 characters/s);
    expect(Number((await agent('run', { frames: 1 })).targets[1].lists.out[0]) % 8).toBe(0);
  });

  test("they include the names of costumes, and other sprites' variables", async () => {
    const script = 'drawText(`${backdrop("name")} ${costume("name")} ${propertyOf("title", "Boss")}`, 0, 0);';
    const files = {
      'stage/costumes/天.svg': block(8, 8),
      'sprites/Hud/costumes/地.svg': block(8, 8),
      'sprites/Boss/main.js': 'let title = "王";',
    };
    const { agent } = await hud(script, { files, glyphs: false });
    expect((await agent('costume', { target: 'Hud', glyphs: true })).letters).toMatch(/~地天王$/);
  });

  test('a wrong colour, font or order is named', async () => {
    const { agent } = await hud('drawText("a", 0, 0, { color: "yelow" });');
    expect((await agent('verify')).text).toContain('cannot have the color "yelow"');
    await expect(agent('costume', { glyphs: true, font: 'Comic' })).rejects.toThrow(/no font "Comic".*Pixel/);
    await expect(agent('costume', { glyphs: true, font: `game/${PAGE}` })).rejects.toThrow(/cannot be read as a font/);
    await agent('costume', { action: 'delete', index: 2, anyway: true });
    expect((await agent('verify')).text).toContain('out of order');
  });
});
