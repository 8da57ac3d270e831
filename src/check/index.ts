// What is wrong with a project's model. What is wrong with its text, such as an unknown name, the page compiler finds.
import { remembered } from '../base/lazy.ts';
import type { Editor } from '../blocks/index.ts';
import { onlyInPenguinMod } from '../project/dialects/penguinmod.ts';
import { stageOf, type Project, type Target } from '../project/model.ts';
import { isPenguinMod } from '../project/scripts/editor.ts';
import { assetFindings } from './errors/assets.ts';
import { blockFindings } from './errors/blocks.ts';
import { editorFindings, editorsWithBlocks } from './errors/editors.ts';
import { formatErrors } from './errors/format.ts';
import { graphErrors } from './errors/graph.ts';
import { warning, type Finding } from './finding.ts';
import { sharedCounters, unreset } from './warnings/counters.ts';
import { missingGlyphs } from './warnings/glyphs.ts';
import { looseEnds } from './warnings/loose-ends.ts';
import { opensShown } from './warnings/pictures.ts';
import { countsFromZero } from './warnings/positions.ts';
import { scriptWarnings } from './warnings/scripts.ts';
import { wordsAsNumbers } from './warnings/words.ts';

export { holdsInSource } from './source.ts';
export { unknownExtensionBlocks } from './warnings/extensions.ts';
export { pictureFindings } from './warnings/pictures.ts';
export type { Finding };

/** Of the editors that have a project's blocks, those that also accept its file. */
export function editorsFor({ json }: Project, editor: Editor): (Editor | 'penguinmod')[] {
  if (isPenguinMod(json)) return ['penguinmod'];
  const isValid = editor !== 'turbowarp' || formatErrors(json, json.targets).length === 0;
  return editorsWithBlocks(json, editor).filter((other) => isValid || other === editor);
}

function penguinModFindings(project: Project): Finding[] {
  const cause = onlyInPenguinMod(project);
  return cause ? [warning('penguinmod', { subject: '' }, `${cause} It can still be edited and packed.`)] : [];
}

/**
 * What goes wrong as `editor` opens the project: in the whole, and in each of `targets`.
 * `loader` is the editor that has to accept its file.
 */
export function loadingFaults(project: Project, editor: Editor, targets: Target[], loader = editor): Finding[] {
  const { json } = project;
  return [
    ...formatErrors(json, targets).map((it): Finding =>
      loader === 'turbowarp' && it.loadsInTurboWarp ? { ...it, severity: 'warning' } : it,
    ),
    ...(isPenguinMod(json) ? penguinModFindings(project) : editorFindings(json, editor)),
    ...targets.flatMap((target) => [
      ...graphErrors(target),
      // PenguinMod has a tick box in each slot for a condition.
      ...blockFindings(target, stageOf(project)).filter(({ rule }) => rule !== 'shadow-in-slot' || !isPenguinMod(json)),
      ...assetFindings(target, project),
    ]),
  ];
}

const warningsIn = remembered((target: Target) =>
  [scriptWarnings, countsFromZero, sharedCounters, opensShown].flatMap((rule) => rule(target)),
);

/** What is likely to go wrong in play, the surest first. */
export const likelyBugs = remembered((project: Project): Finding[] => [
  ...missingGlyphs(project),
  ...project.json.targets.flatMap(warningsIn),
  ...wordsAsNumbers(project),
  ...looseEnds(project),
  ...unreset(project),
]);
