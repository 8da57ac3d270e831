// Each editor reads blocks, comments, costumes and sounds a little differently. So what an edit adds is first read as
// a sprite that never joins the project, and its parts are then moved over in one task.
import { GandiError } from '../../base/errors.ts';
import type { Target } from '../../project/model.ts';
import type { LiveTarget, Vm } from './vm.ts';

export async function readDonor(vm: Vm, sprite: Target, files: Map<string, Uint8Array>): Promise<LiveTarget> {
  let donor: LiveTarget | undefined;
  const catcher = Object.create(vm, {
    installTargets: { value: (targets: LiveTarget[]) => ([donor] = targets) },
  }) as Vm;
  const zip = {
    file: (name: string | RegExp) =>
      typeof name === 'string' ? files.has(name) && { async: async () => files.get(name) } : [],
  };
  // Reading a sprite also sets the project's origin.
  await catcher._addSprite3({ ...sprite, meta: { origin: vm.runtime.origin } }, zip);
  return donor!;
}

export function expectWhole({ sprite }: LiveTarget): void {
  const broken = [...sprite.costumes, ...sprite.sounds].find((item) => item.broken);
  if (!broken) return;
  throw new GandiError(
    'E_EDITOR_FAILED',
    `The editor cannot load ${JSON.stringify(broken.name)} of ${sprite.name}, so nothing was changed. Give another file.`,
  );
}

/** Frees what the project has not taken over. */
export function discard({ runtime }: Vm, donor: LiveTarget): void {
  if (runtime.targets.includes(donor)) return;
  runtime.renderer?.destroyDrawable(donor.drawableID, 'sprite');
  for (const { skinId } of donor.sprite.costumes) runtime.renderer?.destroySkin(skinId!);
}
