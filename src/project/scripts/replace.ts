import { isDeepStrictEqual } from 'node:util';
import { remembered } from '../../base/lazy.ts';
import type { Target } from '../model.ts';
import { foreignPartsOf, withForeignParts, type ForeignParts } from './foreign.ts';
import { blocksInOrder, headOf, scriptKey } from './key.ts';
import { framedIds, growsInto, heightOf } from './layout.ts';
import { matchUp, shortHash, type Likeness } from './match.ts';
import { scriptsOf } from './read.ts';
import { dataFinder, type DataFinder } from './references.ts';
import { mapBlocks, type Block, type Script } from './tree.ts';
import { dropFromFrames, writeScripts } from './write.ts';

/** What text leaves out about a script, and how to know that script again. */
export interface Placement extends Likeness {
  x: number;
  y: number;
  height?: number;
  /** Only where a Gandi frame refers to it. */
  id?: string;
  /** The boxes of its comments, in order. */
  comments?: Record<string, unknown>[];
  /** Other editors' keys, by the number of the block. */
  extras?: Record<string, Record<string, unknown>>;
  foreign?: ForeignParts;
}

const likenesses = new WeakMap<Script, { find: DataFinder; likeness: Likeness }>();

export function likenessOf(script: Script, find: DataFinder): Likeness {
  const kept = likenesses.get(script);
  if (kept?.find === find) return kept.likeness;
  const likeness = { head: headOf(script), hash: shortHash(scriptKey(script, find), 12) };
  likenesses.set(script, { find, likeness });
  return likeness;
}

const attachmentsOf = remembered((script: Script) => {
  const attached: Pick<Placement, 'comments' | 'extras' | 'foreign'> = {};
  for (const [at, { comment, extra }] of blocksInOrder(script).entries()) {
    if (comment) {
      const { id, text, blockId, ...box } = comment;
      (attached.comments ??= []).push(box);
    }
    if (extra && Object.values(extra).some(Boolean)) (attached.extras ??= {})[at] = extra;
  }
  const foreign = foreignPartsOf(script);
  return foreign ? { ...attached, foreign } : attached;
});

function placementOf(script: Script, likeness: Likeness, framed: boolean): Placement {
  const { x = 0, y = 0, id } = script;
  return { ...likeness, x, y, height: heightOf(script), ...(framed && { id }), ...attachmentsOf(script) };
}

export function placementsOf(target: Target, stage: Target): Placement[] {
  const [find, framed] = [dataFinder(target, stage), framedIds(target)];
  return scriptsOf(target).map((script) => placementOf(script, likenessOf(script, find), framed.has(script.id)));
}

function placeAs(
  script: Script,
  { x, y, id, comments = [], extras = {}, foreign }: Placement,
  isSame: boolean,
): Script {
  const changes = new Map<Block, Partial<Block>>();
  const boxes = comments.values();
  for (const [at, block] of blocksInOrder(script).entries()) {
    // After an edit, only the first block is sure to have its old number.
    if (extras[at] && (isSame || at === 0)) changes.set(block, { extra: extras[at] });
    if (block.comment)
      changes.set(block, { ...changes.get(block), comment: { ...block.comment, ...boxes.next().value } });
  }
  const changed = changes.size
    ? mapBlocks(script, (block, was) => (changes.has(was) ? { ...block, ...changes.get(was) } : block))
    : script;
  return { ...(foreign ? withForeignParts(changed, foreign) : changed), x, y, id: id ?? script.id };
}

/**
 * The target with scripts that come from text, which has no ids or positions. A script that says what one of the
 * target's says keeps that one's JSON, and an edited one takes the place of the script that it was.
 * `placements`, where given, overrule the target's own.
 */
export function replaceScripts(target: Target, stage: Target, scripts: Script[], placements?: Placement[]): Target {
  const [find, framed, before] = [dataFinder(target, stage), framedIds(target), scriptsOf(target)];
  const was = before.map((script) => likenessOf(script, find));
  const now = scripts.map((script) => likenessOf(script, find));
  const olds = matchUp(was, now);
  const places = placements && matchUp(placements, now);
  const oldHeights = new Map<Script, number>();

  const placed = scripts.map((script, at) => {
    const [index = -1, { hash }] = [olds[at], now[at]!];
    const old = before[index];
    const isKept = was[index]?.hash === hash;
    const given = placements?.[places![at] ?? -1];
    if (isKept && !given) return old!;
    const own = old && placementOf(old, was[index]!, framed.has(old.id));
    if (isKept && isDeepStrictEqual({ ...own, ...given, hash, height: own!.height }, own)) return old!;
    const placement = given ?? own;
    if (!placement) return script;
    const moved = placeAs(isKept ? old! : { ...script, id: old?.id }, placement, placement.hash === hash);
    if (placement.hash !== hash && placement.height && !placement.id) oldHeights.set(moved, placement.height);
    return moved;
  });
  const spaced = placed.map((script, at) =>
    oldHeights.has(script) && growsInto(script, oldHeights.get(script)!, placed, target)
      ? { ...scripts[at]!, id: script.id }
      : script,
  );
  const written = writeScripts(target, spaced);
  const placedIds = new Set(placements?.map(({ id }) => id));
  return dropFromFrames(written, (id) => placedIds.has(id) && !Object.hasOwn(written.blocks, id));
}
