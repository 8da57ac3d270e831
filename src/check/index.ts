// What is wrong with a project's model. What is wrong with its text, such as an unknown name, the page compiler finds.
import { remembered } from '../base/lazy.ts';
import type { Editor } from '../blocks/index.ts';
import { stageOf, type Project, type Target } from '../project/model.ts';
import { assetFindings } from './errors/assets.ts';
import { blockFindings } from './errors/blocks.ts';
import { editorFindings } from './errors/editors.ts';
import { formatErrors } from './errors/format.ts';
import { graphErrors } from './errors/graph.ts';
import type { Finding } from './finding.ts';
import { sharedCounters, unreset } from './warnings/counters.ts';
import { looseEnds } from './warnings/loose-ends.ts';
import { countsFromZero } from './warnings/positions.ts';
import { scriptWarnings } from './warnings/scripts.ts';
import { wordsAsNumbers } from './warnings/words.ts';

export { editorsFor } from './errors/editors.ts';
export { unknownExtensionBlocks } from './warnings/extensions.ts';
export type { Finding };

/** What goes wrong as `editor` opens the project: in the whole, and in each of `targets`. */
export function loadingFaults(project: Project, editor: Editor, targets: Target[]): Finding[] {
  const { json } = project;
  return [
    ...formatErrors(json, targets),
    ...editorFindings(json, editor),
    ...targets.flatMap((target) => [
      ...graphErrors(target),
      ...blockFindings(target, stageOf(project)),
      ...assetFindings(target, project),
    ]),
  ];
}

const warningsIn = remembered((target: Target) =>
  [scriptWarnings, countsFromZero, sharedCounters].flatMap((rule) => rule(target)),
);

/** What is likely to go wrong in play, the surest first. */
export const likelyBugs = remembered((project: Project): Finding[] => [
  ...project.json.targets.flatMap(warningsIn),
  ...wordsAsNumbers(project),
  ...looseEnds(project),
  ...unreset(project),
]);
