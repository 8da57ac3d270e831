// Faults in how blocks are linked, which no page can show.
import { remembered } from '../../base/lazy.ts';
import type { BlockJson, Target } from '../../project/model.ts';
import { stretchesOf, type Stretch } from '../../project/scripts/stretches.ts';
import { REWRITE } from '../../project/scripts/validator.ts';
import { error, type Finding } from '../finding.ts';

type Links = (block: BlockJson) => unknown[];

const heldBy: Links = ({ next, inputs }) => {
  const held: unknown[] = [next];
  for (const name in inputs) held.push(inputs[name]?.[1], inputs[name]?.[2]);
  return held;
};
const parentOf: Links = ({ parent }) => [parent];

/** Follows links from `starts`, without recursion: a script can be longer than the call stack is deep. */
function follow(blocks: Target['blocks'], starts: Iterable<string>, links: Links) {
  const isOnPath = new Map<string, boolean>();
  const loops: string[] = [];
  const path: { id?: string; left: unknown[] }[] = [{ left: [...starts] }];
  for (let step = path[0]; step; step = path.at(-1)) {
    if (!step.left.length) {
      if (step.id !== undefined) isOnPath.set(step.id, false);
      path.pop();
      continue;
    }
    const id = step.left.pop();
    if (typeof id !== 'string' || !Object.hasOwn(blocks, id) || !blocks[id]) continue;
    if (isOnPath.get(id)) loops.push(step.id!);
    if (isOnPath.has(id)) continue;
    isOnPath.set(id, true);
    path.push({ id, left: links(blocks[id] as BlockJson) });
  }
  return { reached: [...isOnPath.keys()], loops };
}

/** The VM hands ids to the editor inside XML, and does not escape them. */
const isBad = (id: string) => id === '' || id.includes('"');

/** Whether it has no bad id, and all its links stay inside it: to earlier blocks for parents, and else to later ones. */
const isOrderly = remembered((stretch: Stretch): boolean => {
  const places = new Map(stretch.map(([id], at) => [id, at]));
  const lead = (links: unknown[], test: (place: number) => boolean) =>
    links.every((id) => typeof id !== 'string' || test(places.get(id) ?? NaN));
  return stretch.every(
    ([id, json], at) =>
      json &&
      !isBad(id) &&
      lead(heldBy(json as BlockJson), (place) => place > at) &&
      lead(parentOf(json as BlockJson), (place) => place < at),
  );
});

const errorsIn = remembered((blocks: Target['blocks']): Finding[] => {
  if (stretchesOf(blocks).every(isOrderly)) return [];
  const tops = Object.keys(blocks).filter((id) => (blocks[id] as BlockJson | null)?.topLevel);
  const { reached, loops } = follow(blocks, tops, heldBy);
  const cycles = loops.length ? loops : follow(blocks, reached, parentOf).loops;
  return [
    ...cycles.map((id) =>
      error(
        'cycle',
        { blockIds: [id] },
        `These blocks are linked in a circle, which stops or freezes the editor. ${REWRITE}`,
      ),
    ),
    ...reached
      .filter(isBad)
      .map((id) =>
        error(
          'bad-id',
          { blockIds: [id] },
          `This block's id ${id ? 'has a quotation mark' : 'is empty'}, so the editor loses or doubles it. ${REWRITE}`,
        ),
      ),
  ];
});

export const graphErrors = (target: Target): Finding[] => errorsIn(target.blocks).map((it) => ({ ...it, target }));
