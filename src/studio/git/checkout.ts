import { cpSync, existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { StudioFolder } from '../state/folder.ts';
import type { Repository } from './repository.ts';

/**
 * Makes the studio's own checkout hold exactly `tree`, and gives the project's root in it. Engines and verifiers work
 * there, so they see only what would be committed and cannot disturb the user's files. Ignored files, such as an
 * engine's import cache, stay from one use to the next.
 */
export async function checkOut(repository: Repository, folder: StudioFolder, tree: string): Promise<string> {
  const files = folder.make('checkout', 'files');
  const index = folder.path('checkout', 'index');
  rmSync(`${index}.lock`, { force: true });
  const env = {
    GIT_DIR: await repository.git(['rev-parse', '--absolute-git-dir']),
    GIT_WORK_TREE: files,
    GIT_INDEX_FILE: index,
  };
  const listed = async (...words: string[]) =>
    (await repository.git([...words, '-z'], { env, cwd: files })).split('\0').filter(Boolean);

  await repository.git(
    ['-c', 'core.sparseCheckout=false', 'read-tree', '--reset', '-u', '--no-recurse-submodules', tree],
    { env, cwd: files },
  );
  for (const stray of await listed('ls-files', '--others', '--exclude-standard'))
    rmSync(join(files, stray), { recursive: true, force: true });
  for (const entry of await listed('ls-files', '--stage')) {
    const submodule = /^160000 \w+ \d\t(.+)/s.exec(entry)?.[1];
    if (!submodule || !existsSync(join(repository.top, submodule))) continue;
    rmSync(join(files, submodule), { recursive: true, force: true });
    cpSync(join(repository.top, submodule), join(files, submodule), {
      recursive: true,
      filter: (path) => basename(path) !== '.git',
    });
  }
  return join(files, repository.prefix);
}
