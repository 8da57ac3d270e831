// What a person would see, and the project's maker did not mean.
import type { Lazy } from '../../base/lazy.ts';
import type { Editor } from '../../blocks/index.ts';
import { quote } from '../../pages/syntax.ts';
import { pictureFaults } from '../../project/media/picture-faults.ts';
import { lacksViewBox } from '../../project/media/svg.ts';
import { assetFileName, type Costume, type Project, type Target } from '../../project/model.ts';
import { usageOf } from '../../project/scripts/usage.ts';
import { warning, type Finding } from '../finding.ts';
import { placeOf, running } from '../uses.ts';

const SEAMS = 'it has no viewBox, so editors shift it by half a pixel, and its stamps have pale edges';

const leavesSeams = (target: Target, { dataFormat }: Costume, file: Lazy<Uint8Array>) =>
  dataFormat === 'svg' && usageOf(target).opcodes.has('pen_stamp') && lacksViewBox(file());

/** A Scratch project is also played by TurboWarp's player, in a preview or a web page, so all faults count for it. */
export function pictureFindings(
  { json, assets }: Project,
  editor: Editor,
  isWanted: (it: Costume) => boolean,
): Finding[] {
  return json.targets.flatMap((target) =>
    target.costumes.filter(isWanted).flatMap((asset) => {
      const file = assets.get(assetFileName(asset));
      const faults = file ? pictureFaults(asset, file).filter((it) => editor === 'scratch' || !it.isOnlyScratch) : [];
      if (file && !faults.length && leavesSeams(target, asset, file)) faults.push({ cause: SEAMS });
      if (!faults.length) return [];
      const name = quote(String(asset.name));
      const owner = quote(target.isStage ? 'stage' : target.name);
      const next = faults[0]!.isHopeless ? '' : ` Call "costume" with action "fix", target ${owner} and name ${name}.`;
      const causes = faults.map(({ cause }) => cause).join('; ');
      const message = `The ${target.isStage ? 'backdrop' : 'costume'} ${name} will not show as it was drawn: ${causes}.${next}`;
      return warning('picture-differs', { target, asset }, message);
    }),
  );
}

/** A banner that was never placed or hidden. An editor shows a project as it is saved until someone clicks the flag. */
export function opensShown(target: Target): Finding[] {
  if (target.isStage || target.visible === false || target.x || target.y) return [];
  const hide = running(target, 'looks_hide').find(
    ({ hat, holder, at }) => hat.opcode === 'event_whenflagclicked' && !holder && at === 1,
  );
  const waitsForEvent = running(target, 'looks_show').some(({ hat }) => hat.opcode === 'event_whenbroadcastreceived');
  if (!hide || !waitsForEvent) return [];
  const message = `The game opens with ${quote(target.name)} in the middle of the stage, since only the green flag hides it. Set "visible": false in its sprite.json.`;
  return [warning('opens-shown', { ...placeOf(target, hide), subject: '' }, message)];
}
