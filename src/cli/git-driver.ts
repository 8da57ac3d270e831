/**
 * Git calls a diff driver with the path, and then each side's file, hash and mode. A rename adds the new path and
 * a summary. Gives those words as `gandi diff` takes them, or undefined if they are not git's.
 */
export function wordsFromGit(words: string[]): string[] | undefined {
  const [command, path, before, , oldMode, after, , newMode, newPath] = words;
  const isMode = (word = '') => /^(\d{6}|\.)$/.test(word);
  if (command !== 'diff' || !isMode(oldMode) || !isMode(newMode)) return undefined;
  return ['diff', `--git-path=${newPath ?? path}`, '--', before!, after!];
}
