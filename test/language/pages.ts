// Small helpers for tests that compile a few pages and play them.
import type { Editor } from '../../src/blocks/index.ts';
import type { ProjectJson } from '../../src/project/model.ts';
import { svg } from '../support/pages.ts';
import { compilePage } from './compare.ts';
import { reportsInVm, type Plan } from './vm.ts';

type More = Record<string, string>;

export function compiled(page: string, more: More = {}, editor: Editor = 'scratch'): ProjectJson {
  const result = compilePage(page, editor, more);
  if ('kind' in result) throw new Error(result.detail);
  return result.json;
}

/** All that the scripts have put into `out`, as text. */
export async function played(page: string, more: More = {}, plan: Partial<Plan> = {}): Promise<string[]> {
  const editor = plan.editor ?? 'scratch';
  return (await reportsInVm(compiled(page, more, editor), { ...plan, editor })).flat().map(String);
}

export const stage = (page: string): More => ({ 'stage/main.js': `let out = [];\n${page}` });

export const sprite = (name: string, page: string): More => ({
  [`sprites/${name}/main.js`]: page,
  [`sprites/${name}/costumes/dot.svg`]: svg(),
});

/** What the sprite Main is made of. */
export function partsOf(json: ProjectJson, name = 'Main') {
  const target = json.targets.find((it) => it.name === name)!;
  const blocks = Object.values(target.blocks).flatMap((it) => (Array.isArray(it) ? [] : it));
  const names = (table: object) => Object.values(table).map(([own]) => own as string);
  return {
    variables: names(target.variables),
    lists: names(target.lists),
    labels: blocks.flatMap((it) => (it.opcode === 'procedures_prototype' ? (it.mutation!.proccode as string) : [])),
    opcodes: blocks.map(({ opcode }) => opcode),
  };
}
