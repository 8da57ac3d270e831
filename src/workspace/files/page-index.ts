import { GandiError } from '../../base/errors.ts';
import type { Editor } from '../../blocks/index.ts';
import type { PageRecord } from '../../pages/arrange.ts';
import type { Target } from '../../project/model.ts';
import { DESCRIBED, type Extensions } from './extensions.ts';
import { anyRecord, boolean, is, listOf, oneOf, record, text } from './json.ts';
import { isPage } from './paths.ts';
import type { State } from './state.ts';

const VERSION = 1;

/** Which script and declaration is on which page. Plain JSON, for a store that holds no pages of its own. */
export interface PageIndex {
  version: number;
  editor: Editor;
  targets: { name: string; isStage: boolean; pages: readonly PageRecord[] }[];
  /** What a folder keeps in extensions.json. */
  extensions?: Extensions['described'];
}

export const NO_PAGES = { version: VERSION, targets: [] };

const path = is(
  'the path of a page',
  (value) => typeof value === 'string' && isPage(value) && !/(^|\/)\.{0,2}(\/|$)|\\/.test(value),
);
const PAGE = {
  path,
  data: listOf(anyRecord),
  functions: listOf(anyRecord),
  scripts: listOf(anyRecord),
  comments: listOf(anyRecord),
};
const CHECK = record(
  {
    version: is(`${VERSION}, so a newer gandi-studio may have written it`, (value) => value === VERSION),
    editor: oneOf('scratch', 'turbowarp', 'gandi'),
    extensions: DESCRIBED,
    targets: listOf(
      record({ name: text, isStage: boolean, pages: listOf(record(PAGE, Object.keys(PAGE))) }, ['pages']),
    ),
  },
  ['version', 'targets'],
);

export const emptyIndex = (editor: Editor): PageIndex => ({ version: VERSION, editor, targets: [] });

export function indexOf({ units, manifest, extensions: { described } }: State): PageIndex {
  const targets = units.map(({ target: { name, isStage }, code }) => ({
    name,
    isStage,
    pages: code.failed ? [] : code.records(),
  }));
  return {
    version: VERSION,
    editor: manifest().editor,
    targets: targets.filter(({ pages }) => pages.length),
    ...(described.length > 0 && { extensions: described }),
  };
}

export function recordsIn(index: PageIndex | undefined): (target: Target) => readonly PageRecord[] {
  const [problem] = index ? CHECK(index, '') : [];
  if (problem) {
    throw new GandiError(
      'E_FILE',
      `The record of pages in .gandi/ cannot be read: ${problem} Delete it; it holds no part of the game.`,
    );
  }
  return ({ name, isStage }) => index?.targets.find((it) => it.isStage === isStage && it.name === name)?.pages ?? [];
}
