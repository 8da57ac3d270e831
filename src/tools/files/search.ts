import { z } from 'zod';
import { FILE_KINDS, isText, kindOf } from '../../workspace/file-kinds.ts';
import { projectPath } from '../core/options.ts';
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
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).default(50),
  }),
  effect: 'read',
  command: { positionals: ['path', 'text'], example: 'gandi search game.sb3 score' },
  async handle({ path, text, kind, offset, limit }, { session }) {
    const { files } = (await session.workspace(path).load()).snapshot;
    const wanted = text.toLowerCase();
    const found = [...files.keys()]
      .filter((file) => kindOf(file) === kind && isText(file))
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
    const matches = found.slice(offset, offset + limit);
    const nextOffset = offset + limit < found.length ? offset + limit : undefined;
    return {
      data: { matches, total: found.length, hasMore: nextOffset !== undefined, nextOffset },
      text: lines(
        matches.map(({ file, line, source }) => `${file}:${line}: ${source}`),
        `${found.length} in all.${nextOffset ? ` For more, give offset ${nextOffset}.` : ''}`,
      ),
      more: 'Give a smaller limit.',
    };
  },
});
