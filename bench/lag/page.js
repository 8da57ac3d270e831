// Runs in Chromium. Plays a project on official Scratch's VM and renderer, with a run's clock, seed and input.
import { Driver } from '../../src/driver/driver.ts';
import { World } from '../../src/driver/world.ts';

const { document, fetch, VirtualMachine, ScratchRender, ScratchStorage, ScratchSVGRenderer } = globalThis;
let driver;

/** Here the graphics card is a program, and a slow one. It is told all that it should draw, and paints none of it. */
function sparePainting(renderer) {
  const { gl, draw } = renderer;
  renderer.draw = () => {
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(0, 0, 0, 0);
    draw.call(renderer);
    gl.disable(gl.SCISSOR_TEST);
  };
}

globalThis.load = async () => {
  const vm = new VirtualMachine();
  const canvas = document.body.appendChild(
    Object.assign(document.createElement('canvas'), { width: 480, height: 360 }),
  );
  vm.attachStorage(new ScratchStorage.ScratchStorage());
  vm.attachRenderer(new ScratchRender(canvas));
  vm.attachV2BitmapAdapter(new ScratchSVGRenderer.BitmapAdapter());
  await vm.loadProject(await (await fetch('/project')).arrayBuffer());
  // An SVG is decoded after the project has loaded.
  await Promise.allSettled(vm.renderer._allSkins.map((skin) => skin?._svgImage?.decode()));
  await new Promise((done) => setTimeout(done, 100));
  sparePainting(vm.renderer);
  vm.renderer.draw();

  const world = new World();
  vm.runtime.ext_scratch3_sensing = { _questionList: [] };
  await world.inCharge(async () => vm.runtime.updateCurrentMSecs());
  driver = new Driver(vm, world, { seed: 1, ticks: 1 });
  // The driver's own budget looks at every variable, which is no work of Scratch's.
  let passes = 0;
  vm.runtime.sequencer.timer = { start: () => (passes = 0), timeElapsed: () => (passes++ ? Infinity : 0) };
};

globalThis.play = (step) => driver.take({ kind: 'play', ...step }, () => {});
