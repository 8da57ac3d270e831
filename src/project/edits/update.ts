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
  let changed: Map<string, Item> | undefined;
  for (const key of Object.keys(table)) {
    const item = change(table[key]!, key);
    if (item !== table[key]) (changed ??= new Map()).set(key, item);
  }
  return changed ? { ...table, ...Object.fromEntries(changed) } : table;
}
