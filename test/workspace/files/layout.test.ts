import { expect, test } from 'vitest';
import { scriptsOf } from '../../../src/project/scripts/index.ts';
import type { Snapshot } from '../../../src/workspace/files/snapshot.ts';
import { CAT, edit, folderOf, printed, read, reopened, targetNamed } from '../../support/pages.ts';

const BLOCK_HEIGHT = 48;
const PAGE = '// About the cat\n\nonFlag(() => {\n  show();\n});\n';

/** What is in the workspace from top to bottom. It must be one column, clear of the palette, with no overlap. */
function column(snapshot: Snapshot): string[] {
  const cat = targetNamed(snapshot, 'Cat');
  const boxes = [
    ...Object.values(cat.comments).map(({ text, x, y, height }) => ({ name: String(text), x, y, height })),
    ...scriptsOf(cat).map(({ blocks, x, y }) => ({ name: 'script', x, y, height: blocks.length * BLOCK_HEIGHT })),
  ].sort((one, other) => one.y! - other.y!);
  let bottom = 0;
  for (const { x, y, height } of boxes) {
    expect(x).toBeGreaterThan(0);
    expect(x).toBeLessThan(100);
    expect(y).toBeGreaterThan(bottom);
    bottom = y! + height!;
  }
  return boxes.map(({ name }) => name);
}

test("a new sprite's comment is at the top, and its scripts follow", () => {
  expect(column(folderOf({ [CAT]: PAGE }))).toEqual(['About the cat', 'script']);
});

test('a later comment goes below what is there, and a later script below that', () => {
  const laidOut = printed(folderOf({ [CAT]: PAGE }));
  const noted = printed(edit(laidOut, { [CAT]: `${read(laidOut, CAT)}\n// To do\n` }));
  const longer = edit(noted, { [CAT]: `${read(noted, CAT)}\nonClick(() => { hide(); });\n` });
  for (const snapshot of [longer, reopened(longer)])
    expect(column(snapshot)).toEqual(['About the cat', 'script', 'To do', 'script']);
  const grown = edit(noted, { [CAT]: read(noted, CAT).replace('show();', 'show();'.repeat(9)) });
  expect(column(grown)).toEqual(['About the cat', 'To do', 'script']);
});
