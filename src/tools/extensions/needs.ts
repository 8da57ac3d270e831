// Which third-party code a project needs, and so which runner. Every run asks this, so it loads nothing heavy.
import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import { extensionsOf } from '../../editor/foreign-code.ts';
import { SUPPLIED_BY_TURBOWARP } from '../../project/extensions.ts';
import type { Project } from '../../project/model.ts';
import type { Host, Runner, Searcher } from '../../runner/index.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import type { Call } from '../core/tool.ts';

export interface Choice {
  runner?: Runner;
  /** The extensions to stub. */
  stub?: string[];
}

/** Face Sensing is built into Scratch and has its names here, but TurboWarp gets its code from the gallery. */
export function withCode(project: Project): string[] {
  const { foreign, builtIn } = extensionsOf(project);
  return [...foreign, ...builtIn.filter((id) => SUPPLIED_BY_TURBOWARP.has(id))];
}

/** The extensions whose code has to run. */
export function neededIn({ project }: Snapshot, stub: string[] = []): string[] {
  return withCode(project).filter((id) => !stub.includes(id));
}

/** Without a choice, the fastest that can play it. */
export const runnerFor = (snapshot: Snapshot, { runner, stub }: Choice): Runner =>
  runner ?? (neededIn(snapshot, stub).length ? 'browser' : 'fast');

export function checkStubs(snapshot: Snapshot, { runner, stub = [] }: Choice): void {
  if (stub.length === 0) return;
  if (runner === 'host-stage')
    throw new GandiError('E_USAGE', 'Runner "host-stage" plays what its editor has loaded. Leave stub out.');
  const ids = neededIn(snapshot);
  const stray = stub.find((id) => !ids.includes(id));
  if (stray !== undefined)
    throw new GandiError(
      'E_USAGE',
      `The project has no third-party extension ${JSON.stringify(stray)} to stub. ${suggest(stray, ids)}`.trim(),
    );
}

/** A host that plays this project, or a changed copy of it, with its extensions. `fast` takes the place of the session's. */
export function hostFor(call: Call, snapshot: Snapshot, choice: Choice = {}, fast?: Host): Host {
  const runner = runnerFor(snapshot, choice);
  const host = (runner === 'fast' && fast) || call.session.host(runner);
  const needed = runner === 'browser' ? neededIn(snapshot, choice.stub) : [];
  const stubs = choice.stub?.length ? neededIn(snapshot).filter((id) => choice.stub!.includes(id)) : [];
  if (needed.length + stubs.length === 0) return host;
  const code = async () => (await import('./code.ts')).extensionsToPlay(call, snapshot, needed);
  const explore: Searcher['explore'] = async (project, job, signal) =>
    call.session.browser.explore(project, job, { extensions: await code(), signal });
  return {
    searcher: needed.length ? { explore } : undefined,
    close: () => host.close(),
    play: async (project, recipe, options) =>
      host.play(project, stubs.length ? { ...recipe, stubs } : recipe, { ...options, extensions: await code() }),
  };
}
