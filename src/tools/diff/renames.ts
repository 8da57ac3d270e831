// An .sb3 gives a sprite no lasting id, so a rename is told by what the sprite holds.
import { assetFileName, spritesOf, type Target } from '../../project/model.ts';
import { isPage, textOf } from '../../workspace/files/paths.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';

export interface Rename {
  from: Target;
  to: Target;
}

/** Its costumes and sounds, and the lines of its pages. */
function traitsOf(sprite: Target, snapshot: Snapshot): Set<string> {
  const folder = `${snapshot.folderOf(sprite)}/`;
  const pages = [...snapshot.files].filter(([path]) => path.startsWith(folder) && isPage(path));
  const lines = pages.flatMap(([, file]) => textOf(file).split('\n')).filter((line) => /[\p{L}\d]/u.test(line));
  return new Set([...[...sprite.costumes, ...sprite.sounds].map(assetFileName), ...lines.map((line) => line.trim())]);
}

function spritesOnlyIn(snapshot: Snapshot, other: Snapshot) {
  const names = new Set(spritesOf(other.state.project).map(({ name }) => name));
  return spritesOf(snapshot.state.project)
    .filter(({ name }) => !names.has(name))
    .map((sprite) => ({ sprite, traits: traitsOf(sprite, snapshot) }));
}

/** Pairs of a sprite that went and one that came, which share more than half of what they hold. The likest pair first. */
export function renamesBetween(before: Snapshot, after: Snapshot): Rename[] {
  const [gone, come] = [spritesOnlyIn(before, after), spritesOnlyIn(after, before)];
  const pairs = gone.flatMap((old) =>
    come.flatMap(({ sprite, traits }) => {
      const shared = [...traits].filter((trait) => old.traits.has(trait)).length;
      const likeness = shared / Math.max(traits.size, old.traits.size);
      return likeness > 0.5 ? { from: old.sprite, to: sprite, likeness } : [];
    }),
  );
  const paired = new Set<Target>();
  return pairs
    .sort((a, b) => b.likeness - a.likeness)
    .filter(({ from, to }) => !paired.has(from) && !paired.has(to) && paired.add(from).add(to));
}
