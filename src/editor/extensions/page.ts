// The agent's methods for extensions. They run in the editor's page.
import { GandiError } from '../../base/errors.ts';
import type { DescribedExtension } from '../../blocks/described.ts';
import { describeExtensions, loadedExtensions } from '../../vm/describe-extension.ts';
import { runExtension } from '../../vm/run-extension.ts';
import { toBase64 } from '../page/bytes.ts';
import { filesFor, finish, onTerms, operationOf, type Terms } from '../page/operations.ts';
import type { Page } from '../page/page.ts';

export interface Entry {
  id: string;
  title: string;
  description?: string;
  loaded?: boolean;
}

/** Gandi's. A name is the key of a text in `l10n`. */
type Library = Record<
  string,
  { info?: { name?: string; description?: string; disabled?: boolean }; l10n?: Record<string, Record<string, string>> }
>;

interface Manager {
  _officialExtensionInfo?: Library;
  _customExtensionInfo?: Library;
}

/** Gandi's library, and what any editor has loaded. */
export function catalogue(page: Page): Entry[] {
  const { runtime } = page.vm;
  const extensionManager = page.vm.extensionManager as Manager;
  const library = Object.entries({
    ...extensionManager._officialExtensionInfo,
    ...extensionManager._customExtensionInfo,
  });
  const entries = new Map<string, Entry>();
  for (const [id, { info = {}, l10n = {} }] of library) {
    const said = (key: unknown) => {
      const texts = ['en', 'zh-cn'].flatMap((language) => l10n[language]?.[String(key)] ?? []);
      return [...new Set(texts)].join(' / ') || (typeof key === 'string' ? key : undefined);
    };
    if (!info.disabled) entries.set(id, { id, title: said(info.name) ?? id, description: said(info.description) });
  }
  for (const { id, title } of describeExtensions(runtime, loadedExtensions(runtime)))
    entries.set(id, { id, title, ...entries.get(id), loaded: true });
  return [...entries.values()];
}

export const describe = (page: Page, { ids }: { ids: string[] }): DescribedExtension[] =>
  describeExtensions(page.vm.runtime, ids);

/** An extension that the editor knows by `id`, or the uploaded file `code` as the one at `address`. Gives its ids. */
export async function install(page: Page, request: Terms & ({ id: string } | { address: string })): Promise<string[]> {
  const operation = operationOf(request.operationId);
  const load = async () => {
    const { vm } = page;
    operation.state = 'loading';
    if ('address' in request)
      return runExtension(vm, {
        address: request.address || undefined,
        base64: toBase64(filesFor(page, operation).get('code')!),
      });
    await vm.extensionManager.loadExtensionURL(request.id);
    if (loadedExtensions(vm.runtime).includes(request.id)) return [request.id];
    throw new GandiError('E_EXTENSION', 'The editor did not load it. Look at its tab for the cause.', { began: true });
  };
  try {
    const ids = await onTerms(page, request, load);
    finish(operation);
    page.notify(`Added the extension ${ids.join(', ')}.`);
    return ids;
  } catch (error) {
    finish(operation, error);
    throw error;
  }
}
