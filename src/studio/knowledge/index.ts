import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import picomatch from 'picomatch';
import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import { packageFile } from '../../base/package.ts';
import { confineTo } from '../../workspace/confine.ts';
import type { PathGuard } from '../../workspace/stores/store.ts';
import { STUDIO_FOLDER } from '../state/folder.ts';
import { readEntry, type Entry } from './entry.ts';

export type { Entry };
export type Knowledge = ReturnType<typeof loadKnowledge>;

interface Source {
  folder: string;
  guard?: PathGuard;
}

/** The manual's first page is all that a model needs to write pages. */
const scratchAuthoring = (): Entry => ({
  ...readEntry('scratch-authoring', packageFile('docs', 'start.md')),
  description: 'Write and play a Scratch game as text',
  engines: ['scratch'],
  always: ['build', 'debug', 'perf', 'prototype'],
});

function pool(folder: string, guard?: PathGuard): Source {
  const found = [folder, join(folder, '.claude')].find((place) =>
    ['agents', 'skills'].some((kind) => existsSync(join(place, kind))),
  );
  if (found) return { folder: found, guard };
  throw new GandiError('E_NOT_FOUND', `The pool ${folder} has no agents/ or skills/ folder. Check its path.`);
}

/** Later ones override earlier ones. What a project names stays inside the project. */
function sourcesFor(projectRoot: string, userPool: string | undefined): Source[] {
  const [own, guard] = [join(projectRoot, STUDIO_FOLDER), confineTo(projectRoot)];
  const named =
    existsSync(join(own, 'pool')) &&
    resolve(projectRoot, new TextDecoder().decode(readFileSync(join(own, 'pool'))).trim());
  if (named) guard(named);
  return [
    { folder: packageFile('knowledge') },
    ...(userPool ? [pool(userPool)] : []),
    ...(named ? [pool(named, guard)] : []),
    { folder: own, guard },
  ];
}

/** Each is `NAME.md` or `NAME/SKILL.md`. */
function entriesOf(kind: string, sources: Source[], given: Entry[] = []): Entry[] {
  const entries = new Map(given.map((entry) => [entry.name, entry]));
  for (const { folder, guard } of sources) {
    for (const item of existsSync(join(folder, kind)) ? readdirSync(join(folder, kind)).sort() : []) {
      const name = item.replace(/\.md$/i, '').toLowerCase();
      const file = /\.md$/i.test(item) ? join(folder, kind, item) : join(folder, kind, item, 'SKILL.md');
      if (!existsSync(file)) continue;
      guard?.(file);
      entries.set(name, readEntry(name, file, entries.get(name)));
    }
  }
  return [...entries.values()];
}

const finder = (noun: string, entries: Entry[]) => (wanted: string) => {
  const name = wanted.toLowerCase();
  const found = entries.find((entry) => entry.name === name) ?? entries.find(({ aliases }) => aliases.includes(name));
  if (found) return found;
  throw new GandiError(
    'E_NOT_FOUND',
    `There is no ${noun} ${JSON.stringify(wanted)}. ${suggest(
      name,
      entries.flatMap((entry) => [entry.name, ...entry.aliases]),
    )}`,
  );
};

/** Only names and traits are kept. A text is read when it is chosen. */
export function loadKnowledge(projectRoot: string, userPool?: string) {
  const sources = sourcesFor(projectRoot, userPool);
  const [roles, rules, templates] = ['agents', 'rules', 'templates'].map((kind) => entriesOf(kind, sources)) as [
    Entry[],
    Entry[],
    Entry[],
  ];
  const skills = entriesOf('skills', sources, [scratchAuthoring()]);
  return {
    roles,
    skills,
    rules,
    templates,
    role: finder('role', roles),
    skill: finder('skill', skills),
    template: finder('template', templates),
    rulesFor: (files: string[]) =>
      rules.filter(({ paths = [] }) => files.some((file) => picomatch.isMatch(file, paths, { nocase: true }))),
  };
}
