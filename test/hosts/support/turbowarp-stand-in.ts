// TurboWarp's editor cannot be installed. This is its real VM and renderer, under a stand-in for its interface.
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { dependencyFile } from '../../../src/base/package.ts';
import type { startScratchEditor } from './scratch-editor.ts';

/** Once it is drawn again, the workspace tells the VM of each script that went, and of each that came. */
const WORKSPACE = `
  const anyBlocks = Object.getPrototypeOf(vm.editingTarget.blocks);
  const { blocklyListen } = anyBlocks;
  // The player cannot read the XML that a real event carries.
  anyBlocks.blocklyListen = function (event) {
    if (event.type === 'create') event.blocks.forEach((block) => this.createBlock(block));
    else blocklyListen.call(this, event);
  };
  let drawn = [];
  vm.on('workspaceUpdate', () => {
    const { _scripts, _blocks } = structuredClone({ _scripts: vm.editingTarget.blocks._scripts, _blocks: vm.editingTarget.blocks._blocks });
    const under = (id) => _blocks[id] ? [_blocks[id], ...[_blocks[id].next, ...Object.values(_blocks[id].inputs).flatMap((it) => [it.block, it.shadow])].flatMap(under)] : [];
    const events = [
      ...drawn.map((blockId) => ({ type: 'delete', blockId })),
      ..._scripts.map((blockId) => ({ type: 'create', blockId, blocks: under(blockId) })),
    ];
    drawn = _scripts;
    setTimeout(() => events.forEach(vm.blockListener));
  });
  vm.emitWorkspaceUpdate();`;

/** `setPaused` is the button. It holds the scripts that run, starts no others, and the green flag ends it. */
const PAUSE_BUTTON = `
  const { runtime } = vm;
  const { greenFlag, startHats } = runtime;
  const held = new Map();
  window.isPaused = false;
  window.setPaused = (wanted) => {
    if (wanted === isPaused) return;
    isPaused = wanted;
    runtime.ioDevices.clock[wanted ? 'pause' : 'resume']();
    for (const thread of runtime.threads) {
      if (wanted) held.set(thread, thread.status);
      thread.status = wanted ? 1 : (held.get(thread) ?? thread.status);
    }
  };
  runtime.greenFlag = function () {
    setPaused(false);
    return greenFlag.call(this);
  };
  runtime.startHats = function (...given) {
    return isPaused ? [] : startHats.apply(this, given);
  };`;

/** A file of another editor waits on a dialog, which nobody answers here. */
const PLATFORM_DIALOG = `vm.runtime.on('PLATFORM_MISMATCH', () => {});`;

/** Gandi's VM loads an extension only from a web address, and adds the time to what it then asks for. */
export const AS_GANDI = `(() => {
  vm.runtime.gandi = {};
  const manager = vm.extensionManager;
  const { loadExtensionURL, securityManager } = manager;
  manager.loadExtensionURL = async (address) => {
    if (!/^https?:/.test(address)) throw new Error('Extension not found: ' + address);
    const rewritten = await securityManager.rewriteExtensionURL(address);
    securityManager.rewriteExtensionURL = () => rewritten + '?t=' + Date.now();
    return loadExtensionURL.call(manager, address);
  };
})()`;

const STAND_IN = `(async (archive) => {
  const root = document.body.appendChild(document.createElement('div'));
  root.style = 'width: 320px; height: 240px';
  const player = new Scaffolding.Scaffolding();
  player.setup();
  player.appendTo(root);
  window.vm = player.vm;
  await vm.loadProject(Uint8Array.fromBase64(archive));
  vm.start();
  ${WORKSPACE}
  ${PAUSE_BUTTON}
  ${PLATFORM_DIALOG}
  const saver = { props: { isShowingSaveable: false }, tryToAutoSave() {}, clearAutoSaveTimeout() {}, storeProject() {} };
  root._reactRootContainer = { _internalRoot: { current: { stateNode: saver } } };
})`;

/** A tab that has the .sb3 at `path` open. In the page, `vm` is its VM. */
export async function openInTurboWarp(
  { context, origin }: Awaited<ReturnType<typeof startScratchEditor>>,
  path: string,
): Promise<Page> {
  const page = await context.newPage();
  await page.route(`${origin}/turbowarp`, (route) => route.fulfill({ contentType: 'text/html', body: '<body>' }));
  await page.goto(`${origin}/turbowarp`);
  await page.addScriptTag({ path: dependencyFile('@turbowarp/packager/dist/scaffolding/scaffolding-full.js') });
  await page.evaluate(`${STAND_IN}('${readFileSync(path, 'base64')}')`);
  return page;
}
