import { runCached } from '../base/code-cache.ts';
import { lazy } from '../base/lazy.ts';
import { dependencyFile } from '../base/package.ts';
import { compilerOf } from './hook.ts';
import { markWork } from './idle.ts';
import { limitLists } from './lists.ts';
import { reuseScripts } from './script-cache.ts';
import { markStops } from './stops.ts';
import { dropEditorWork, keepSpritesQuick, keepThreadIds } from './trim.ts';
import type { TurboWarp } from './turbowarp.ts';
import { compareWordsQuickly } from './words.ts';

const ignore = () => {};

/**
 * As much of a browser as the player bundle touches. These names hide the real globals from the bundle alone, so it
 * has no way to the network or the terminal, and other libraries never take this thread for a page.
 */
function pageGlobals(): Record<string, unknown> {
  const element = () => ({
    style: {},
    appendChild: ignore,
    insertBefore: ignore,
    setAttribute: ignore,
    removeAttribute: ignore,
    getContext: () => null,
  });
  const names = {
    // A hidden page is never drawn, and we draw only for a picture.
    document: { hidden: true, head: element(), createElement: element, createTextNode: element },
    navigator: { userAgent: '', language: 'en-US', languages: ['en-US'], onLine: false },
    location: new URL('about:blank'),
    console: new Proxy({}, { get: () => ignore }),
    // Node would keep every mark that the VM makes.
    performance: { mark: ignore, measure: ignore, now: () => Date.now() },
    // No request is ever answered, so a block that makes one waits out its own time limit.
    fetch: () => new Promise(ignore),
    WebSocket: undefined,
    Worker: class {},
    HTMLCanvasElement: class {},
    requestAnimationFrame: ignore,
    cancelAnimationFrame: ignore,
    addEventListener: ignore,
  };
  const window = Object.create(globalThis, Object.getOwnPropertyDescriptors(names)) as object;
  // The Go Direct extension stores this on the window, and reads it back as a true global.
  Object.defineProperty(window, 'regeneratorRuntime', {
    set: (regeneratorRuntime: unknown) => Object.assign(globalThis, { regeneratorRuntime }),
  });
  return { ...names, window, self: window };
}

/** Runs TurboWarp's player bundle, once, and gives its VM class. For a worker only: it takes over `fetch`. */
export const vmClass = lazy(() => {
  const filename = dependencyFile('@turbowarp/packager/dist/scaffolding/scaffolding-min.js');
  const globals = pageGlobals();
  // The VM's own helper reaches past the names above, to the true global object.
  Object.assign(globalThis, { fetch: globals.fetch });
  runCached(filename, globals);
  return (globals.window as { Scaffolding: { VM: new () => TurboWarp } }).Scaffolding.VM;
});

let areClassesChanged = false;

/** Every VM in a thread has the same classes, which only a VM leads to. */
function changeClasses(vm: TurboWarp): void {
  keepThreadIds(compilerOf(vm));
  keepSpritesQuick(vm);
  areClassesChanged = true;
}

/** A fresh VM, which is quicker than resetting one. */
export function createVm(): TurboWarp {
  const vm = new (vmClass())();
  if (!areClassesChanged) changeClasses(vm);
  for (const change of [reuseScripts, markStops, markWork, limitLists, compareWordsQuickly, dropEditorWork]) change(vm);
  return vm;
}
