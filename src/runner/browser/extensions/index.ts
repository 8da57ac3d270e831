// Third-party extensions in the player's page.
import { GandiError } from '../../../base/errors.ts';
import { waitsOnPromise } from '../../../driver/driver.ts';
import type { Note } from '../../../driver/result.ts';
import type { World } from '../../../driver/world.ts';
import { runExtension } from '../../../vm/run-extension.ts';
import { stubAdvice } from '../../../vm/stubs.ts';
import type { Extension } from '../../host.ts';
import { fetchForExtensions } from '../network.ts';
import type { Player } from '../scaffolding.ts';
import { keepOnClock } from './clock.ts';
import { finishWork, isWorking, noticeWork, waitFor } from './work.ts';

const BARRED = 'OpenWindow Redirect RecordAudio RecordVideo ReadClipboard Notify Geolocate Download'.split(' ');

const messageOf = (error: unknown) => String(Object(error).message ?? error).slice(0, 300);

const refusal = (what: string, ids: string[]) =>
  new GandiError('E_EXTENSION', [what, ...(ids.length ? [stubAdvice(ids)] : [])].join(' '), {
    began: true,
    extensions: ids,
  });

export class PageExtensions {
  /** Of those that have loaded. */
  readonly ids: string[] = [];
  /** The first error outside any block. A page goes on after it, and so does a run. */
  private strayError?: string;

  constructor(
    private readonly vm: Player['vm'],
    private readonly world: World,
  ) {}

  async load(extensions: readonly Extension[], beforeEach: () => void): Promise<void> {
    this.prepare();
    for (const extension of extensions) {
      beforeEach();
      const { ids: wanted } = extension;
      const named = wanted.length ? `${wanted.join(', ')}: ` : '';
      const added = await runExtension(this.vm, extension).catch((error: unknown) => {
        const stray = this.strayError ? ` The first error was ${JSON.stringify(this.strayError)}.` : '';
        throw refusal(`${named}${(error as Error).message}${stray}`, wanted);
      });
      const lacking = wanted.filter((id) => !added.includes(id));
      if (lacking.length)
        throw refusal(`The code for ${lacking.join(', ')} is that of another extension, ${added.join(', ')}.`, lacking);
      this.ids.push(...added);
    }
  }

  /** Call once the targets are on the stage. */
  async start(): Promise<void> {
    const { runtime } = this.vm;
    // TurboWarp only logs such an error and ends the script, and a result would then hide that nothing happened.
    const { getOpcodeFunction } = runtime;
    runtime.getOpcodeFunction = (opcode) => {
      const own = getOpcodeFunction.call(runtime, opcode) as ((...args: unknown[]) => unknown) | undefined;
      const id = this.ids.find((it) => opcode?.startsWith(`${it}_`));
      if (!own || id === undefined) return own;
      return (...args: unknown[]) => {
        try {
          return own(...args);
        } catch (error) {
          throw refusal(`The extension's block ${opcode} failed (${messageOf(error)}).`, [id]);
        }
      };
    };
    runtime.handleProjectLoaded();
    await finishWork();
  }

  async finish(): Promise<Note[]> {
    await finishWork();
    if (!this.strayError) return [];
    const message = `An extension had an error outside its blocks, and the run went on: ${JSON.stringify(this.strayError)}.`;
    return [{ kind: 'extension-error', message }];
  }

  private prepare(): void {
    const { vm, world } = this;
    const note = (error: unknown) => void (this.strayError ??= messageOf(error));
    addEventListener('error', ({ error, message }) => note(error ?? message));
    addEventListener('unhandledrejection', ({ reason }) => note(reason));
    world.onTimerError = note;
    keepOnClock(world);
    noticeWork();
    fetchForExtensions(waitFor);
    world.breather = { isDue: () => isWorking() || vm.runtime.threads.some(waitsOnPromise), wait: finishWork };
    // The browser refuses these in any case. An extension that asks first takes the answer more calmly.
    Object.assign(vm.extensionManager.securityManager!, ...BARRED.map((what) => ({ [`can${what}`]: () => false })));
  }
}
