// A change is prepared apart from the project, and then made in one task, in which no script runs.
import { GandiError } from '../../base/errors.ts';
import type { Change } from '../change.ts';
import { discard, expectWhole, readDonor } from './donor.ts';
import { editTarget } from './edit-target.ts';
import { backUp } from './load.ts';
import { editMonitors } from './monitors.ts';
import { filesFor, finish, onTerms, operationOf, type Terms } from './operations.ts';
import type { Page } from './page.ts';
import { dragEnded, isPersonBusy } from './person.ts';
import { reading, release, type Reading } from './project.ts';
import { ignoreRedraws } from './redraw.ts';
import { originalsOf, type LiveTarget, type Vm } from './vm.ts';

function removeSprite(vm: Vm, target: LiveTarget): void {
  // The VM's own loop over the clones skips every other one.
  for (const clone of target.sprite.clones.filter((it) => it !== target)) vm.runtime.disposeTarget(clone);
  for (const top of target.blocks._scripts) if (target === vm.editingTarget) vm.runtime.quietGlow(top);
  vm.deleteSprite(target.id);
}

function show(vm: Vm, change: Change, targets: LiveTarget[]): void {
  const edited = targets.filter((_, at) => change.targets[at]!.added || change.targets[at]!.edit);
  const written = targets.filter((_, at) => Object.keys(change.targets[at]!.added?.blocks ?? {}).length);
  const selected = vm.editingTarget!;
  vm.emitTargetsUpdate(true);
  vm.runtime.requestRedraw();
  if (written.length && !written.includes(selected) && !isPersonBusy()) vm.setEditingTarget(written.at(-1)!.id);
  // This empties the workspace's own undo list, so it is left alone where nothing that it shows can have changed.
  else if (edited.some((target) => target === selected || target.isStage)) vm.emitWorkspaceUpdate();
}

function commit(vm: Vm, change: Change, donors: (LiveTarget | undefined)[]): void {
  const { runtime } = vm;
  const before = originalsOf(vm);
  const targets = change.targets.map(({ was, edit }, at) => {
    const target = was === undefined ? donors[at]! : before[was]!;
    if (edit) editTarget(runtime, target, edit, donors[at]);
    if (was !== undefined) return target;
    delete (target as { layerOrder?: number }).layerOrder;
    runtime.addTarget(target);
    target.updateAllDrawableProperties();
    return target;
  });
  const removed = before.filter((target) => !targets.includes(target));
  for (const target of removed) removeSprite(vm, target);
  if (originalsOf(vm).some((target, at) => target !== targets[at]))
    runtime.targets = [...targets, ...runtime.targets.filter((target) => !target.isOriginal)];
  for (const at of change.toFront) targets[at]!.goToFront();
  editMonitors(runtime, change, targets);
  for (const target of targets) {
    if (removed.length || change.toFront.length) release(target, ['layerOrder']);
    // Compiled scripts hold on to variables and to other sprites.
    target.blocks.resetCache();
  }
  const stage = change.targets[targets.findIndex(({ isStage }) => isStage)];
  if (Object.values(stage?.added?.comments ?? {}).some(({ text }) => text.includes('_twconfig_')))
    runtime.parseProjectOptions?.();
  show(vm, change, targets);
}

/** Gives the project as the editor holds it afterwards. */
export async function apply(page: Page, request: Terms & { change: Change }): Promise<Reading> {
  const { change } = request;
  const operation = operationOf(request.operationId);
  const donors: (LiveTarget | undefined)[] = [];
  try {
    const { vm, files } = await onTerms(page, request, () => ({ vm: page.vm, files: filesFor(page, operation) }));
    const extensions = vm.extensionManager;
    for (const id of change.extensions) if (!extensions.isExtensionLoaded(id)) await extensions.loadExtensionURL(id);
    for (const { added } of change.targets) donors.push(added && (await readDonor(vm, added, files)));
    for (const donor of donors) if (donor) expectWhole(donor);
    await dragEnded();
    return await onTerms(page, request, async () => {
      const putBack = backUp(page);
      const listenAgain = ignoreRedraws(vm);
      try {
        commit(vm, change, donors);
      } catch (cause) {
        operation.state = 'undoing';
        donors.length = 0;
        await putBack();
        throw new GandiError(
          'E_EDITOR_FAILED',
          `The editor failed to make the change (${cause}). It holds the project as it was.`,
        );
      } finally {
        listenAgain();
      }
      finish(operation);
      return reading(page);
    });
  } catch (error) {
    if (operation.state !== 'completed') finish(operation, error);
    throw error;
  } finally {
    for (const donor of donors) if (donor) discard(page.vm, donor);
  }
}
