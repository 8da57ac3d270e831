import { remembered } from '../../base/lazy.ts';
import { spritesOf, type Project, type Target } from '../../project/model.ts';
import { plural } from '../core/text.ts';

const tally = remembered((blocks: Target['blocks']) => {
  const tallied = { count: 0, scriptIds: [] as string[] };
  for (const id in blocks) {
    const block = blocks[id]!;
    if (!Array.isArray(block) && block.shadow) continue;
    tallied.count++;
    if (Array.isArray(block) ? block.length > 3 : block.topLevel) tallied.scriptIds.push(id);
  }
  return tallied;
});

export const blockCount = ({ blocks }: Target): number => tally(blocks).count;

export const scriptIds = ({ blocks }: Target): readonly string[] => tally(blocks).scriptIds;

/** `scripts` is how many the pages have, where that is known. */
export function summaryOf(project: Project, scripts?: number) {
  const total = (count: (target: Target) => number) =>
    project.json.targets.reduce((sum, target) => sum + count(target), 0);
  const data = {
    sprites: spritesOf(project).length,
    scripts: scripts ?? total((target) => scriptIds(target).length),
    blocks: total(blockCount),
  };
  return {
    data,
    text: `${plural(data.sprites, 'sprite')}, ${plural(data.scripts, 'script')}, ${plural(data.blocks, 'block')}`,
  };
}
