// In Gandi, a call marked global runs the first definition of its name in any sprite. The body acts on the caller, and
// finds variables as the caller's own scripts do. So a copy of the definition in the caller means the same.
import { GandiError } from '../../base/errors.ts';
import { STAGE_ALIAS, type Project, type Target } from '../model.ts';
import { isCall, scriptsOf, walk, type Block, type Script } from '../scripts/index.ts';
import { hasBlock, mapTargets, proccodeOf, prototypeOf, rewriteBlocks } from './rewrite.ts';

const isGlobal = ({ mutation }: Pick<Block, 'mutation'>) => String(mutation?.isglobal) === 'true';

const asLocal = (block: Block): Block =>
  isGlobal(block) ? { ...block, mutation: { ...block.mutation, isglobal: 'false' } } : block;

interface Placed {
  owner: Target;
  script: Script;
}

/** The first definition of each name. */
function definitionsIn(targets: Target[]): Map<string, Placed> {
  const definitions = new Map<string, Placed>();
  for (const owner of targets) {
    for (const script of scriptsOf(owner)) {
      const prototype = prototypeOf(script);
      if (prototype && !definitions.has(proccodeOf(prototype)))
        definitions.set(proccodeOf(prototype), { owner, script });
    }
  }
  return definitions;
}

function refuse({ owner, script }: Placed, call: Block, why: string): never {
  throw new GandiError(
    'E_UNSUPPORTED',
    `${JSON.stringify(owner.name)} calls the custom block ${JSON.stringify(proccodeOf(call))}, ${why}, or play the project in Gandi.`,
    { opcode: call.opcode, target: owner.isStage ? STAGE_ALIAS : owner.name, topBlockId: script.id, blockId: call.id },
  );
}

/** The definitions in other sprites that `caller` reaches, directly or through one another. */
function borrowedBy(caller: Target, everywhere: Map<string, Placed>): Script[] {
  const own = definitionsIn([caller]);
  const name = JSON.stringify(caller.name);
  const reached = new Set<Placed>(scriptsOf(caller).map((script) => ({ owner: caller, script })));
  for (const place of reached) {
    walk(place.script.blocks, (block) => {
      const definition = isCall(block) && everywhere.get(proccodeOf(block));
      if (!definition) return;
      if (!isGlobal(block)) {
        // Whose definition such a call finds is not settled by what Gandi has published.
        if (place.owner !== caller)
          refuse(place, block, `which is not global, inside a global one that ${name} uses. Make it global too`);
      } else if (definition.owner !== caller) {
        const clash = `which both ${JSON.stringify(definition.owner.name)} and ${name} define. Rename one`;
        if (own.has(proccodeOf(block))) refuse(place, block, clash);
        reached.add(definition);
      }
    });
  }
  // With no position, a copy is laid out clear of the caller's scripts.
  return [...reached].filter(({ owner }) => owner !== caller).map(({ script }) => ({ blocks: script.blocks }));
}

/** The project with every global custom block an ordinary one, in each sprite that uses it. */
export function withGlobalBlocksCopied(project: Project): Project {
  const { targets } = project.json;
  const users = new Set(targets.filter((target) => hasBlock(target, isGlobal)));
  if (users.size === 0) return project;
  const everywhere = definitionsIn(targets);
  return mapTargets(project, (target) =>
    users.has(target)
      ? rewriteBlocks(target, asLocal, [...scriptsOf(target), ...borrowedBy(target, everywhere)])
      : target,
  );
}
