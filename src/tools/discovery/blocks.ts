import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { CATEGORIES } from '../../blocks/index.ts';
import { searchBlocks } from '../../blocks/search.ts';
import type { Block, Category } from '../../blocks/types.ts';
import { choicesOf, usageOf } from '../../blocks/usage.ts';
import { pageOf, pagingOptions } from '../core/paging.ts';
import type { Session } from '../core/session.ts';
import { lines, some } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';

function entryOf(block: Block) {
  const { opcode, category, shape, text, editors, only } = block;
  return { usage: usageOf(block), opcode, category, shape, text, editors, only, choices: choicesOf(block) };
}

function entryText({ usage, opcode, text, editors, only, choices }: ReturnType<typeof entryOf>): string {
  const limits = [only && `${only} only`, !editors.includes('scratch') && `${editors.join(' and ')} only`].filter(
    Boolean,
  );
  return lines(
    `${usage}  // ${[text.en, text.zh, opcode, ...limits].join(' · ')}`,
    choices.map((menu) => `    ${menu.argument}: ${some(menu.choices, 24)}${menu.names ? `, or a ${menu.names}` : ''}`),
  );
}

/** The open project's. The built-in blocks can be looked up with no project, or with one that cannot be read. */
async function installedExtensions(session: Session, path?: string): Promise<Category[]> {
  try {
    const { categories } = (await session.workspace(path).load()).snapshot.state.extensions;
    return categories.map((category) => ({ ...category, blocks: category.blocks.filter(({ name }) => name) }));
  } catch (error) {
    if (error instanceof GandiError) return [];
    throw error;
  }
}

function overview(extensions: Category[]): string {
  const everyday = [...CATEGORIES, ...extensions].filter(({ needs }) => !needs);
  return lines(
    everyday.map(
      ({ id, blocks }) =>
        `${id}: ${blocks
          .filter(({ hidden }) => !hidden)
          .map(usageOf)
          .join('; ')}`,
    ),
    `Also ${CATEGORIES.filter(({ needs }) => needs)
      .map(({ id }) => id)
      .join(', ')}. Search by word for those, and for what a dropdown takes.`,
  );
}

export const blocks = defineTool({
  name: 'blocks',
  description: 'Look up how pages write blocks, by English or Chinese words. With none, it lists them all.',
  input: z.strictObject({
    words: z.string().default(''),
    path: z.string().min(1).optional().meta({ description: 'a Godot project, for its classes', cliOnly: true }),
    paged: z
      .boolean()
      .default(false)
      .meta({ description: 'with --json, give total, hasMore and nextOffset', cliOnly: true }),
    ...pagingOptions,
  }),
  effect: 'read',
  command: { positionals: ['words'], example: 'gandi blocks control wait --paged --limit 10' },
  async handle({ words, path, paged, ...paging }, { session }) {
    const extensions = await installedExtensions(session, path);
    const found = searchBlocks(words, extensions).map(entryOf);
    const { items, place, footer } = pageOf(found, paging);
    const listing = found.length
      ? lines(items.map(entryText), footer)
      : 'No block holds all of those words. Try fewer, or none for every block.';
    return {
      data: paged ? { items, ...place } : found,
      text: words || paged || paging.offset ? listing : overview(extensions),
      more: 'Give a smaller limit.',
    };
  },
});
