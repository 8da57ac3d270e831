import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inTempFolder, sameBlob, type Blob, type Change, type Repository } from './repository.ts';

/** What a file that is `onto` becomes with only this change made to it. `clash` if the two cannot be told apart. */
export async function replay(
  repository: Repository,
  { from, to }: Change,
  onto: Blob | undefined,
): Promise<Blob | undefined | 'clash'> {
  if (sameBlob(onto, from) || sameBlob(onto, to)) return to;
  if (!from || !to || !onto || ![from, to, onto].every(({ mode }) => mode.startsWith('100'))) return 'clash';
  return inTempFolder(async (folder) => {
    const files = [];
    for (const [name, blob] of Object.entries({ onto, from, to })) {
      files.push(join(folder, name));
      writeFileSync(join(folder, name), await repository.content(blob));
    }
    const input = await repository.bytes(['merge-file', '--stdout', ...files]).catch(() => undefined);
    if (!input) return 'clash';
    const id = await repository.git(['hash-object', '-w', '--no-filters', '--stdin'], { input });
    return { id, mode: from.mode === to.mode ? onto.mode : to.mode };
  });
}
