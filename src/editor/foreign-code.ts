// An editor fetches and runs a project's extensions as it loads it, unasked and signed in as the person.
import { CATEGORIES } from '../blocks/index.ts';
import type { Project } from '../project/model.ts';
import { opcodesOf } from '../project/scripts/usage.ts';

/** Prefixes of blocks that every editor has, or that Gandi has, and that belong to no category. */
const CORE = ['argument', 'ccw', 'colour', 'data', 'event', 'math', 'operator', 'procedures'];

/** The extensions whose blocks a project holds. An editor goes by the blocks, and not by the project's own list. */
export function extensionsOf({ json }: Project): { builtIn: string[]; foreign: string[] } {
  const opcodes = opcodesOf(json);
  const ids = [...new Set(opcodes.filter((opcode) => opcode.includes('_')).map((opcode) => opcode.split('_')[0]!))];
  const categories = new Map(CATEGORIES.map((category) => [category.id, category]));
  return {
    builtIn: ids.filter((id) => categories.get(id)?.extension),
    foreign: ids.filter((id) => id && !categories.has(id) && !CORE.includes(id)),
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
