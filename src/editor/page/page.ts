import { GandiError } from '../../base/errors.ts';
import { findRedux, findVm } from './react.ts';
import { originalsOf, type Vm } from './vm.ts';

/** What a plugin's host hands over. The agent finds the rest by itself. */
export interface PluginHost {
  vm?: Vm;
  /** Gandi's: null outside a collaborative room. */
  teamworkManager?: unknown;
  /** Shows the person a short message. */
  notify?(text: string): void;
}

export type EditorKind = 'gandi' | 'turbowarp' | 'scratch';

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export const randomId = (): string =>
  [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, '0')).join('');

/** Gandi loads its default project seconds after its VM appears, over anything that was loaded before. */
const SETTLED_MS = 1200;
const POLL_MS = 50;

/** The editor in this page. Every method of the agent is given it. */
export class Page {
  readonly host: PluginHost = {};
  /** Whether gandi-studio opened this tab. */
  ownTab = false;
  /** What the agent is busy with. Meanwhile the project is not ready. */
  progress?: string;
  #opened?: { stage: object | undefined; generation: string };
  #booted = false;
  #booting?: { outline: string; since: number };

  findVm(): Vm | undefined {
    return this.host.vm ?? findVm();
  }

  get vm(): Vm {
    const vm = this.findVm();
    if (vm) return vm;
    throw new GandiError('E_NO_EDITOR', 'This page shows no editor. Open a project in it, or wait for it to load.');
  }

  get kind(): EditorKind {
    const { runtime } = this.vm;
    return 'gandi' in runtime ? 'gandi' : 'compilerOptions' in runtime ? 'turbowarp' : 'scratch';
  }

  /** Differs once another project is opened, and between any two tabs. Loading a project always makes a new stage. */
  get generation(): string {
    const stage = this.findVm()?.runtime.getTargetForStage();
    if (!this.#opened || this.#opened.stage !== stage) this.#opened = { stage, generation: randomId() };
    return this.#opened.generation;
  }

  /** After the agent has loaded the same project again. */
  keepGeneration(generation: string): void {
    this.#opened = { stage: this.vm.runtime.getTargetForStage(), generation };
  }

  expectGeneration(generation: string): void {
    if (generation === this.generation) return;
    throw new GandiError(
      'E_BINDING',
      'Another project has been opened in the editor, so nothing was changed. Look at it, and "bind" again if you were bound.',
    );
  }

  /** Whether a whole project is there, and is not about to be replaced by the editor's own start-up. */
  get isReady(): boolean {
    const vm = this.findVm();
    if (this.progress !== undefined || !vm?.runtime.getTargetForStage()) return false;
    const loadingState = findRedux()?.getState().scratchGui?.projectState?.loadingState;
    if (/^(NOT_LOADED|FETCHING|LOADING)/.test(loadingState ?? '')) return false;
    if (this.#booted || (loadingState && this.kind !== 'gandi')) return true;
    const outline = JSON.stringify(originalsOf(vm).map(({ id, sprite }) => [id, sprite.costumes.length]));
    if (this.#booting?.outline !== outline) this.#booting = { outline, since: Date.now() };
    return (this.#booted = Date.now() - this.#booting.since >= SETTLED_MS);
  }

  /** Runs `work` in the very task in which the project was found ready. */
  async whenReady<Result>(waitMs: number, work: () => Result): Promise<Result> {
    for (const end = Date.now() + waitMs; !this.isReady; await sleep(POLL_MS)) {
      if (Date.now() < end) continue;
      const doing = this.progress ?? 'loading';
      throw new GandiError('E_EDITOR_BUSY', `The editor is still ${doing}. Try again when "status" says ready.`);
    }
    return work();
  }

  notify(text: string): void {
    this.host.notify?.(text);
  }
}
