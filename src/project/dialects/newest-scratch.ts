// The newest Scratch saves two things in a form that older editors and validators do not expect.
import { mapMentions } from '../edits/mentions.ts';
import { stageOf, type BlockJson, type Project, type Target } from '../model.ts';
import { dataFinder, mapBlocks, scriptsOf, writeScripts } from '../scripts/index.ts';
import { hasBlock, mapTargets } from './rewrite.ts';

const isLoosePrototype = ({ opcode, shadow }: BlockJson) => opcode === 'procedures_prototype' && !shadow;

/** A script's tree has the prototype as a shadow already, so the script only has to be written again. */
function withShadowPrototypes(target: Target): Target {
  if (!hasBlock(target, isLoosePrototype)) return target;
  const scripts = scriptsOf(target).map((script) =>
    mapBlocks(script, (block) => (block.opcode === 'procedures_prototype' ? { ...block } : block)),
  );
  return writeScripts(target, scripts);
}

function withDataIds(target: Target, stage: Target): Target {
  const find = dataFinder(target, stage);
  return mapMentions(target, ({ kind, value, id }) => {
    const data = id === undefined && (kind === 'variable' || kind === 'list') ? find(kind, { value }) : undefined;
    return data && { value, id: data.id };
  });
}

/** The project in the form that every editor takes, or the same object if it already is. Its pages read the same. */
export const inCommonForm = (project: Project): Project =>
  mapTargets(project, (target) => withShadowPrototypes(withDataIds(target, stageOf(project))));
