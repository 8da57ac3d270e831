// Loading a whole project. An editor drops the old one before it knows that the new one will load.
import { zipSync } from 'fflate';
import { GandiError } from '../../base/errors.ts';
import { filesFor, finish, onTerms, operationOf, type Operation, type Terms } from './operations.ts';
import { sleep, type Page } from './page.ts';
import { assetsOf, savedText } from './project.ts';
import { ignoreRedraws } from './redraw.ts';
import { uploadsOf } from './saver.ts';
import { originalsOf, type Vm } from './vm.ts';

const causeOf = (error: unknown) => (error instanceof Error ? error.message : String(error)).slice(0, 600);

async function loadFiles(vm: Vm, files: Map<string, Uint8Array>): Promise<void> {
  const archive = zipSync(Object.fromEntries(files), { level: 0 });
  const listenAgain = ignoreRedraws(vm);
  await vm.loadProject(archive.buffer as ArrayBuffer).finally(listenAgain);
  // Gandi can answer before its targets are there.
  for (let tries = 0; !vm.runtime.getTargetForStage(); tries++) {
    if (tries === 200) throw new Error('It has no stage.');
    await sleep(50);
  }
}

/** Notes the project as it is. The function that it gives puts that back, as the same generation. */
export function backUp(page: Page): () => Promise<void> {
  const { vm, generation } = page;
  const [text, files] = [savedText(vm), assetsOf(vm)];
  const selected = originalsOf(vm).indexOf(vm.editingTarget!);
  return async () => {
    page.progress = 'putting the earlier project back';
    try {
      await loadFiles(vm, files.set('project.json', new TextEncoder().encode(text)));
    } catch (error) {
      throw new GandiError(
        'E_EDITOR_FAILED',
        `The editor failed to load its earlier project again (${causeOf(error)}). "turn" lists its restore point, which "restore" loads.`,
        { outcome: 'unknown' },
      );
    } finally {
      page.progress = undefined;
    }
    page.keepGeneration(generation);
    if (selected >= 0) vm.setEditingTarget(originalsOf(vm)[selected]!.id);
  };
}

export interface Load extends Terms {
  /** The archive's files. Those that the editor lacks have been uploaded. */
  files: string[];
}

/** Gives the editor's objection, if it has one. The earlier project is then back, as it is after a trial. */
async function load(page: Page, request: Load, operation: Operation, isTrial: boolean): Promise<string | undefined> {
  const { vm } = page;
  const [putBack, held, stage] = [backUp(page), filesFor(page, operation), vm.runtime.getTargetForStage()];
  operation.state = 'loading';
  page.progress = 'loading a project';
  const objection = await loadFiles(vm, new Map(request.files.map((name) => [name, held.get(name)!]))).catch(causeOf);
  const isUntouched = vm.runtime.getTargetForStage() === stage;
  if ((isTrial || objection !== undefined) && !isUntouched) await putBack();
  page.progress = undefined;
  return objection ?? undefined;
}

/** Answers once the load has begun. `state` tells how it ends. With `isEdit` it stays the same project. */
export async function replace(page: Page, request: Load & { isEdit: boolean }): Promise<void> {
  const operation = operationOf(request.operationId);
  operation.replacesProject = true;
  const ended = (objection: string | undefined) => {
    if (objection !== undefined)
      return finish(operation, `The editor refused the project, and holds the earlier one: ${objection}`);
    if (request.isEdit) page.keepGeneration(request.generation);
    else
      page.notify(
        'The project was replaced. The earlier one is kept as a restore point. 作品已替换，原作品已存为还原点。',
      );
    finish(operation);
  };
  const fail = (error: unknown) => finish(operation, error);
  await onTerms(page, request, () => void load(page, request, operation, false).then(ended, fail)).catch((error) => {
    fail(error);
    throw error;
  });
}

/** Loads a project and puts the earlier one back. */
export async function trial(page: Page, request: Load): Promise<{ objection?: string }> {
  const operation = operationOf(request.operationId);
  const tryIt = () => {
    if (uploadsOf(page).kind !== 'cloud') return load(page, request, operation, true);
    throw new GandiError(
      'E_READ_ONLY',
      'This tab saves online by itself, and could upload the other project over its own. Try it in a tab that "launch" opens.',
    );
  };
  try {
    return { objection: await onTerms(page, request, tryIt) };
  } finally {
    finish(operation);
  }
}
