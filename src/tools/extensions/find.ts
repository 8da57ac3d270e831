import { GandiError } from '../../base/errors.ts';
import { CATEGORIES, type Block } from '../../blocks/index.ts';
import { usageOf } from '../../blocks/usage.ts';
import { CATALOGUE } from '../../editor/extensions/catalogue.ts';
import { showAddress } from '../../editor/extensions/kept-code.ts';
import { extensionsOf } from '../../editor/foreign-code.ts';
import { lookUp } from '../../editor/extensions/market.ts';
import type { Entry } from '../../editor/extensions/page.ts';
import { EditorStore } from '../../editor/store.ts';
import { extensionAddresses } from '../../project/extensions.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Session } from '../core/session.ts';
import { lines, quote } from '../core/text.ts';
import type { Call, Reply } from '../core/tool.ts';
import { addressOf } from './addresses.ts';

export interface Known extends Entry {
  /** `editor` is the editor's catalogue, and what it has loaded. */
  from: 'built-in' | 'editor' | 'project' | 'gallery';
  /** Where the project says that its code is. */
  address?: string;
  /** Where pages can write them already. */
  blocks?: readonly Block[];
}

function openProject(session: Session, path: string | undefined): Workspace | undefined {
  try {
    return session.workspace(path);
  } catch (error) {
    if (error instanceof GandiError && error.code === 'E_NO_PROJECT') return undefined;
    throw error;
  }
}

/** By id: all that can be found without the network. */
export async function knownExtensions(
  workspace: Workspace | undefined,
  signal?: AbortSignal,
): Promise<Map<string, Known>> {
  const known = new Map<string, Known>();
  const add = (id: string, facts: Partial<Known>) =>
    known.set(id, { id, title: id, from: 'project', ...known.get(id), ...facts });
  const snapshot = workspace && (await workspace.load()).snapshot;
  const state = snapshot?.state;
  if (workspace?.store instanceof EditorStore)
    for (const entry of await workspace.store.basis().link.call('catalogue', {}, { signal }))
      add(entry.id, { ...entry, from: 'editor' });
  if (state)
    for (const id of [...extensionsOf(state.project).foreign, ...extensionAddresses(state.project).keys()])
      add(id, { address: addressOf(snapshot, id) });
  for (const { id, title, blocks } of state?.extensions.categories ?? []) add(id, { title: title.en, blocks });
  for (const { id, title, blocks } of CATEGORIES.filter(({ extension }) => extension))
    add(id, { title: [...new Set([title.en, title.zh])].join(' / '), from: 'built-in', blocks });
  for (const entry of CATALOGUE) {
    const own = known.get(entry.id);
    if (!own) add(entry.id, { ...entry, from: 'gallery' });
    else if (own.address === entry.address) add(entry.id, { title: entry.title, description: entry.description });
  }
  return known;
}

export const usagesOf = (blocks: readonly Block[]): string[] =>
  blocks
    .filter(({ name, hidden }) => name && !hidden)
    .map((block) => `${usageOf(block)}  // ${quote(block.text.en, 120)}`);

const factsOf = ({ blocks, address, ...facts }: Known) => ({ ...facts, usable: blocks !== undefined });

const lineOf = ({ id, title, description, from, loaded, blocks }: Known) =>
  `${id}: ${quote(title)}${description ? ` ${quote(description, 120)}` : ''} (${[from, loaded && 'loaded', !blocks && 'to install'].filter(Boolean).join(', ')})`;

export async function search({ session, signal }: Call, words: string, path: string | undefined): Promise<Reply> {
  const wanted = words.toLowerCase().split(/\s+/);
  const known = [...(await knownExtensions(openProject(session, path), signal)).values()];
  const found = known.filter(({ id, title, description = '' }) =>
    wanted.every((word) => `${id} ${title} ${description}`.toLowerCase().includes(word)),
  );
  return {
    data: { extensions: found.map(factsOf) },
    text: lines(
      found.length
        ? found.map(lineOf)
        : "None of these matches: the built-in extensions, those of TurboWarp's gallery, those of the project, and those of its editor if it is a live one.",
      'The CCW market cannot be searched. Give an exact id to look there.',
    ),
    more: 'Give more words.',
  };
}

export async function show({ session, signal }: Call, id: string, path: string | undefined): Promise<Reply> {
  const toInstall = 'Add install to use its blocks.';
  const known = (await knownExtensions(openProject(session, path), signal)).get(id);
  if (known) {
    const blocks = known.blocks && usagesOf(known.blocks);
    const text = lines(
      lineOf(known),
      known.address && `Its code is ${showAddress(known.address)}.`,
      blocks ?? toInstall,
    );
    return { data: { ...factsOf(known), blocks }, text, more: '"blocks" searches them.' };
  }
  if (!isId(id))
    throw new GandiError('E_USAGE', `${quote(id)} is no extension's id. Add install for an address or a file.`);
  const { addresses, ...listing } = await lookUp(session.settings.marketUrl, id, signal);
  const facts = Object.entries(listing).flatMap(([fact, value]) => (value ? `  ${fact}: ${quote(value, 300)}` : []));
  return {
    data: { id, from: 'market', ...listing },
    text: lines(`${id} is in the CCW market, which says:`, facts, toInstall),
  };
}

/** An id may have dots in it. */
export const isId = (given: string): boolean => !/[/\\:]|\.[cm]?js$|^\.+$/i.test(given);
