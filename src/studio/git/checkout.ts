import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { StudioFolder } from '../state/folder.ts';
import { inTempFolder, Repository, SUBMODULE } from './repository.ts';

async function fill(repository: Repository, tree: string, files: string, index: string): Promise<void> {
  const env = { GIT_DIR: await repository.gitFolder(), GIT_WORK_TREE: files, GIT_INDEX_FILE: index };
  const there = { env, cwd: files };
  await repository.git(['read-tree', '--reset', '-u', '--no-recurse-submodules', tree], there);
  for (const stray of await repository.list(['ls-files', '--others', '--exclude-standard'], there))
    rmSync(join(files, stray), { recursive: true, force: true });
  for (const entry of await repository.list(['ls-files', '--stage'], there)) {
    const [, mode, commit, path] = /^(\d+) (\w+) \d\t(.+)/s.exec(entry)!;
    if (mode !== SUBMODULE || !existsSync(join(repository.top, path!, '.git'))) continue;
    const [submodule, inner] = [await Repository.around(join(repository.top, path!)), join(files, path!)];
    rmSync(inner, { recursive: true, force: true });
    mkdirSync(inner);
    await inTempFolder((folder) => fill(submodule!, commit!, inner, join(folder, 'index')));
  }
}

/**
 * Makes the studio's own checkout hold exactly `tree`, and gives the project's root in it. Engines and verifiers work
 * there, so they see only what would be committed and cannot disturb the user's files. Ignored files, such as an
 * engine's import cache, stay from one use to the next.
 */
export async function checkOut(repository: Repository, folder: StudioFolder, tree: string): Promise<string> {
  const files = folder.make('checkout', 'files');
  const index = folder.path('checkout', 'index');
  rmSync(`${index}.lock`, { force: true });
  // Otherwise a verifier's "git stash" or "git reset" would find the user's repository, further up.
  if (!existsSync(folder.path('checkout', '.git', 'objects'))) {
    rmSync(folder.path('checkout', '.git'), { recursive: true, force: true });
    await repository.git(['init', '--quiet', '--template='], { cwd: folder.path('checkout') });
  }
  await fill(repository, tree, files, index);
  return join(files, repository.prefix);
}
