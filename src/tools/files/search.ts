import { z } from 'zod';
import { FILE_KINDS, isText, kindOf } from '../../workspace/file-kinds.ts';
import { projectPath } from '../core/options.ts';
import { pageOf, pagingOptions } from '../core/paging.ts';
import { lines } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';

const EXCERPT = 160;

export const search = defineTool({
  name: 'search',
  description: "Find text in a project's pages, in any letter case.",
  input: z.strictObject({
    path: projectPath,
    text: z.string().min(1),
    kind: z.enum(FILE_KINDS).default('page'),
    ...pagingOptions,
  }),
  effect: 'read',
  command: { positionals: ['path', 'text'], example: 'gandi search game.sb3 score' },
  async handle({ path, text, kind, ...paging }, { session }) {
    const { files } = (await session.workspace(path).load()).snapshot;
    const wanted = text.toLowerCase();
    const found = [...files.keys()]
      .filter((file) => (kindOf(file) === kind || (kind === 'page' && kindOf(file) === 'module')) && isText(file))
      .sort()
      .flatMap((file) =>
        new TextDecoder()
          .decode(files.get(file)!())
          .split('\n')
          .flatMap((source, index) => {
            const at = source.toLowerCase().indexOf(wanted);
            const from = source.length > EXCERPT ? Math.max(0, at - EXCERPT / 2) : 0;
            return at < 0 ? [] : [{ file, line: index + 1, source: source.slice(from, from + EXCERPT).trim() }];
          }),
      );
    const { items: matches, place, footer } = pageOf(found, paging);
    return {
      data: { matches, ...place },
      text: lines(
        matches.map(({ file, line, source }) => `${file}:${line}: ${source}`),
        footer,
      ),
      more: 'Give a smaller limit.',
    };
  },
});
