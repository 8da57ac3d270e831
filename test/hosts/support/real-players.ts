// Official Scratch's VM and renderer, and TurboWarp's player, each in a page that reaches nothing outside itself.
import { chromium, type Page } from 'playwright-core';
import { chromiumPath, LOOPBACK_ONLY } from './scratch-editor.ts';

export const PLAYERS = ['scratch', 'turbowarp'] as const;
export type Player = (typeof PLAYERS)[number];

const SETUP = {
  scratch: {
    scripts: ['vm', 'render', 'storage', 'svg-renderer'].map(
      (part) => `test/hosts/node_modules/@scratch/scratch-${part}/dist/web/scratch-${part}.js`,
    ),
    start: `window.vm = new VirtualMachine();
      vm.attachStorage(new ScratchStorage.ScratchStorage());
      const canvas = document.body.appendChild(document.createElement('canvas'));
      vm.attachRenderer(new ScratchRender(Object.assign(canvas, { width: 480, height: 360 })));
      vm.attachV2BitmapAdapter(new ScratchSVGRenderer.BitmapAdapter());`,
  },
  turbowarp: {
    scripts: ['node_modules/@turbowarp/packager/dist/scaffolding/scaffolding-full.js'],
    start: `const player = Object.assign(new Scaffolding.Scaffolding(), { shouldConnectPeripherals: false });
      player.setup();
      player.appendTo(document.querySelector('div'));
      window.vm = player.vm;`,
  },
};

/** SVG skins go on decoding after the project has loaded, and one that a browser cannot read never ends. */
const photograph = (sb3: Uint8Array) => `(async () => {
  await vm.loadProject(Uint8Array.fromBase64('${Buffer.from(sb3).toString('base64')}').buffer);
  const isDecoding = () => vm.renderer._allSkins.some((skin) => skin?._svgImageLoaded === false && skin._size[0] > 0);
  for (let tries = 0; tries < 100 && (!tries || isDecoding()); tries++) await new Promise((done) => setTimeout(done, 30));
  vm.renderer.dirty = true;
  vm.renderer.draw();
  return vm.renderer.canvas.toDataURL('image/png').split(',')[1];
})()`;

export async function startPlayers() {
  const args = [...LOOPBACK_ONLY, '--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
  const browser = await chromium.launch({ executablePath: chromiumPath(), args });
  const pages = new Map<Player, Page>();
  for (const player of PLAYERS) {
    const page = await browser.newPage();
    await page.setContent('<meta charset="utf-8"><div style="width:480px;height:360px"></div>');
    for (const path of SETUP[player].scripts) await page.addScriptTag({ path });
    await page.evaluate(`{ ${SETUP[player].start} } undefined`);
    pages.set(player, page);
  }
  return {
    browser,
    /** The stage as the project opens, before the green flag, as a PNG. */
    opening: async (player: Player, sb3: Uint8Array) =>
      Buffer.from(await pages.get(player)!.evaluate<string>(photograph(sb3)), 'base64'),
    close: () => browser.close(),
  };
}
