// What in a project another editor, or a web page, cannot open or cannot run.
import { blockByOpcode, BLOCKS, CATEGORIES, type Editor } from '../blocks/index.ts';
import { extensionOf, extensionsAmong, prefixOf } from '../blocks/prefixes.ts';
import { fromGandi, toGandi } from '../project/dialects/index.ts';
import { onlyInPenguinMod } from '../project/dialects/penguinmod.ts';
import { addressTables, fontsOf, SUPPLIED_BY_TURBOWARP } from '../project/extensions.ts';
import type { Project, ProjectJson } from '../project/model.ts';
import { scriptsOf, walk } from '../project/scripts/index.ts';
import { opcodesOf } from '../project/scripts/usage.ts';
import { mayBeHat } from '../project/scripts/validator.ts';
import { settingsUnlikeScratch } from '../project/settings.ts';

/** `web` is TurboWarp's player with no network. */
export type Home = Editor | 'web';

export interface Fit {
  /** With its return blocks and global custom blocks in the form of its new home. */
  project: Project;
  /** The ids of the extensions that its blocks need. */
  extensions: Set<string>;
  /** Why it would not open there, or would open and play wrongly. */
  obstacles: string[];
  /** What would not work there. */
  notes: string[];
}

export const HOME_NAMES: Record<Home, string> = {
  scratch: 'Scratch',
  turbowarp: 'TurboWarp',
  gandi: 'Gandi',
  web: 'an offline page',
};

const quoted = (names: Iterable<string>) => [...names].map((name) => JSON.stringify(name)).join(', ');

const lookUp = (table: Record<string, unknown>, id: string) => (Object.hasOwn(table, id) ? table[id] : undefined);

const hasBuiltIn = (editor: Editor, id: string) =>
  BLOCKS.some(({ opcode, editors }) => prefixOf(opcode) === id && editors.includes(editor));

function judgeExtension(id: string, json: ProjectJson, home: Home): { obstacle?: string; note?: string } {
  const name = `the extension ${JSON.stringify(id)}`;
  const editor = home === 'web' ? 'turbowarp' : home;
  const isFetched = editor === 'turbowarp' && SUPPLIED_BY_TURBOWARP.has(id);
  if (hasBuiltIn(editor, id) && !isFetched) {
    const needs = home === 'web' && CATEGORIES.find((category) => category.id === id)?.needs;
    return needs ? { note: `The blocks of ${name} need the player's ${needs}.` } : {};
  }
  const { turbowarp, gandi } = addressTables(json);
  const url = lookUp(turbowarp, id);
  const isEmbedded = typeof url === 'string' && url.startsWith('data:');
  if (home === 'gandi' && String(url ?? Object(lookUp(gandi, id)).url).startsWith('data:'))
    return {
      obstacle: `Gandi refuses a project with the code of ${name} inside it. Publish the code at an https address, and install it from there.`,
    };
  if (home !== 'scratch' && isEmbedded)
    return { note: `The code of ${name} is inside the project, and runs for whoever opens it.` };
  if (home === 'web') return { obstacle: `The code of ${name} is not inside the project.` };
  const hasAddress = url || isFetched || (home === 'gandi' && lookUp(gandi, id));
  if (home !== 'scratch' && hasAddress) return { note: `${HOME_NAMES[home]} will download ${name}.` };
  if (home === 'gandi' && !hasBuiltIn('turbowarp', id))
    return { note: `Gandi opens this only if its online library has ${name}, which was not checked.` };
  return { obstacle: `${HOME_NAMES[home]} does not have ${name}.` };
}

/** Blocks that load, since they need no extension, and then do nothing. Loose ones never run anyway. */
function deadBlocks({ targets }: ProjectJson, home: Home): string[] {
  const editor = home === 'web' ? 'turbowarp' : home;
  return targets.flatMap((target) => {
    const dead = new Set<string>();
    for (const { blocks } of scriptsOf(target)) {
      if (!mayBeHat(blocks[0]!)) continue;
      walk(blocks, (block, holders) => {
        const { opcode, mutation } = block;
        const isShadow = Object.values(holders.at(-1)?.inputs ?? {}).some(({ shadow }) => shadow === block);
        if (isShadow || extensionOf(opcode) || !opcode.includes('_')) return;
        if (!blockByOpcode(opcode)?.editors.includes(editor)) dead.add(opcode);
        else if (editor === 'scratch' && Number(mutation?.return) > 0) dead.add(String(mutation?.proccode));
      });
    }
    return dead.size
      ? `${JSON.stringify(target.name)} uses ${quoted(dead)}, which ${HOME_NAMES[home]} cannot run.`
      : [];
  });
}

function changedByScratch(json: ProjectJson): string[] {
  const settings = settingsUnlikeScratch(json);
  const fonts = fontsOf(json).map(({ family }) => family);
  return [
    settings.length > 0 &&
      `Scratch cannot keep ${settings.join(', ')}. To play by its rules, delete the stage's comment that ends in _twconfig_.`,
    fonts.length > 0 &&
      `Scratch cannot keep the fonts ${quoted(fonts)}. To do without them, remove "customFonts" from gandi.json.`,
  ].flatMap((obstacle) => obstacle || []);
}

export function fitFor(original: Project, home: Home): Fit {
  const project = home === 'gandi' ? toGandi(original) : fromGandi(original);
  const extensions = new Set(extensionsAmong(opcodesOf(project.json)));
  const verdicts = [...extensions].map((id) => judgeExtension(id, project.json, home));
  const obstacles = [
    onlyInPenguinMod(project) ?? [],
    verdicts.flatMap(({ obstacle }) => obstacle ?? []),
    deadBlocks(project.json, home),
    home === 'scratch' ? changedByScratch(project.json) : [],
  ].flat();
  return { project, extensions, obstacles, notes: verdicts.flatMap(({ note }) => note ?? []) };
}
