import { z } from 'zod';
import { isEditorPath, pathOf } from '../../editor/editors.ts';
import type { EditorLink, Rights } from '../../editor/link.ts';
import { asGandiError } from '../core/call.ts';
import { lines, quote } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { open } from '../project/open.ts';

/** A page that takes longer is frozen or shows a dialog, and must not hold up the list. */
const STATE_MS = 5000;

export const rightsText = ({ cloud, ...rights }: Rights): string =>
  Object.entries(rights)
    .flatMap(([right, isGiven]) => (isGiven ? right : []))
    .concat(cloud === undefined ? [] : `cloud project ${cloud}`)
    .join(', ');

async function describe(link: EditorLink, signal: AbortSignal | undefined) {
  const { id, origin, rights } = link;
  const state = await link.call('state', {}, { signal, timeoutMs: STATE_MS }).catch(() => undefined);
  const { kind, title, phase = 'silent' } = state ?? {};
  return { id, path: pathOf(link), origin, rights, kind, title, phase };
}

export const editors = defineTool({
  name: 'editors',
  description: 'List the live editors that are connected.',
  input: z.strictObject({}),
  effect: 'read',
  command: { example: 'gandi editors' },
  async handle(_input, { session, signal }) {
    const found = await Promise.all((await session.editors.links()).map((link) => describe(link, signal)));
    const text = found.map(
      ({ path, origin, rights, kind = 'an editor', title, phase }) =>
        `${path}: ${kind} at ${origin}${title ? `, ${quote(title)}` : ''}, ${phase}. Rights: ${rightsText(rights)}.`,
    );
    const whyNone = () => session.editors.find('editor').then(pathOf, (error) => asGandiError(error).message);
    return { data: { editors: found }, text: lines(text) || (await whyNone()) };
  },
});

export const use = defineTool({
  name: 'use',
  description: 'Open the project in a live editor.',
  input: z.strictObject({ id: z.string().min(1).optional().describe('default: the only one') }),
  effect: 'read',
  command: { positionals: ['id'], example: 'gandi use 3f2a9c1e' },
  handle: ({ id = 'editor' }, call) =>
    open.handle(open.input.parse({ path: isEditorPath(id) ? id : `editor:${id}` }), call),
});
