// An editor fetches and runs a project's extensions as it loads it, unasked and signed in as the person.
import { CATEGORIES } from '../blocks/index.ts';
import { extensionsAmong, isThirdParty } from '../blocks/prefixes.ts';
import type { Project } from '../project/model.ts';
import { opcodesOf } from '../project/scripts/usage.ts';

/** The extensions whose blocks a project holds. An editor goes by the blocks, and not by the project's own list. */
export function extensionsOf({ json }: Project): { builtIn: string[]; foreign: string[] } {
  const ids = extensionsAmong(opcodesOf(json));
  return {
    builtIn: ids.filter((id) => CATEGORIES.some((it) => it.extension && it.id === id)),
    foreign: ids.filter(isThirdParty),
  };
}

interface GandiData {
  wildExtensions?: Record<string, { url?: string }>;
  assets?: { md5ext?: string; dataFormat?: string }[];
}

/** Where a project tells an editor to fetch code from. */
export function codeSourcesOf({ json }: Project): string[] {
  const { wildExtensions = {}, assets = [] } = (json.gandi ?? {}) as GandiData;
  return [
    ...Object.values(json.extensionURLs ?? {}),
    ...Object.values(wildExtensions).map((it) => it?.url),
    ...assets.filter(({ dataFormat }) => dataFormat === 'js').map(({ md5ext }) => md5ext),
  ].flatMap((source) => (source ? String(source) : []));
}
