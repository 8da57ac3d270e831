import { spritesOf, type Project, type Target } from '../../project/model.ts';
import { plural } from '../core/text.ts';

export const blockCount = ({ blocks }: Target): number =>
  Object.values(blocks).filter((block) => Array.isArray(block) || !block.shadow).length;

export const scriptIds = ({ blocks }: Target): string[] =>
  Object.entries(blocks).flatMap(([id, block]) =>
    (Array.isArray(block) ? block.length > 3 : block.topLevel && !block.shadow) ? [id] : [],
  );

export function summaryOf(project: Project) {
  const total = (count: (target: Target) => number) =>
    project.json.targets.reduce((sum, target) => sum + count(target), 0);
  const data = {
    sprites: spritesOf(project).length,
    scripts: total((target) => scriptIds(target).length),
    blocks: total(blockCount),
  };
  return {
    data,
    text: `${plural(data.sprites, 'sprite')}, ${plural(data.scripts, 'script')}, ${plural(data.blocks, 'block')}`,
  };
}
