import type { Project, ProjectJson, Target } from '../model.ts';

export const withJson = (project: Project, changes: Partial<ProjectJson>): Project => ({
  ...project,
  json: { ...project.json, ...changes },
});

export const withTarget = (project: Project, target: Target, changes: Partial<Target>): Project =>
  withJson(project, { targets: project.json.targets.map((it) => (it === target ? { ...it, ...changes } : it)) });

/** The table with each value put through `change`, or the same object if none changes. */
export function mapValues<Item>(
  table: Record<string, Item>,
  change: (item: Item, key: string) => Item,
): Record<string, Item> {
  const entries = Object.entries(table).map(([key, item]) => [key, change(item, key)] as const);
  return entries.every(([key, item]) => item === table[key]) ? table : Object.fromEntries(entries);
}
