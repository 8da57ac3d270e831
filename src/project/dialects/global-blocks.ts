// In Gandi, a call marked global runs the first definition of its name in any sprite, and an ordinary call in there runs
// a definition of that sprite. The body acts on the caller, and finds variables as the caller's own scripts do. So
// copies of those definitions in the caller mean the same.
import { remembered } from '../../base/lazy.ts';
import type { Project, Target } from '../model.ts';
import { isCall, mapBlocks, scriptsOf, walk, writeScripts, type Block, type Script } from '../scripts/index.ts';
import { usageOf } from '../scripts/usage.ts';
import { mapTargets, proccodeOf, prototypeOf } from './rewrite.ts';

const isGlobal = ({ mutation }: Block) => String(mutation?.isglobal) === 'true';

/** The first definition of each label. */
const definitionsIn = remembered(
  (target: Target) =>
    new Map(
      scriptsOf(target)
        .flatMap((script) => (prototypeOf(script) ? [[proccodeOf(prototypeOf(script)!), script] as const] : []))
        .reverse(),
    ),
);

function withCopies(caller: Target, targets: Target[], mark: object): Target {
  const ownerOf = (block: Block, home: Target) =>
    (isCall(block) && isGlobal(block) && targets.find((it) => definitionsIn(it).has(proccodeOf(block)))) || home;
  const taken = new Set<string>();
  for (const { blocks } of scriptsOf(caller))
    walk(blocks, (block) => {
      if (block.mutation?.proccode !== undefined && ownerOf(block, caller) === caller) taken.add(proccodeOf(block));
    });

  const due = scriptsOf(caller).map((script): [Target, Script] => [caller, script]);
  const labels = remembered<Target, Map<string, string>>(() => new Map());
  /** A copy keeps its label, unless that means something else in the caller. */
  function labelOfCopy(owner: Target, proccode: string): string {
    let label = labels(owner).get(proccode);
    if (label !== undefined) return label;
    label = proccode;
    for (let count = 2; taken.has(label); count++) label = `${proccode} ${count}`;
    taken.add(label);
    labels(owner).set(proccode, label);
    const definition = definitionsIn(owner).get(proccode);
    // With no position, a copy is laid out clear of the caller's scripts.
    if (definition) due.push([owner, { blocks: definition.blocks }]);
    return label;
  }

  const asLocal = (block: Block, home: Target): Block => {
    if (block.mutation?.proccode === undefined) return block;
    const owner = ownerOf(block, home);
    // TurboWarp's debugger blocks begin with a zero-width space, and have no definition.
    const isCopied = owner !== caller && !proccodeOf(block).startsWith('\u200b');
    if (!isCopied && !isGlobal(block)) return block;
    const proccode = isCopied ? labelOfCopy(owner, proccodeOf(block)) : proccodeOf(block);
    return {
      ...block,
      mutation: { ...block.mutation, proccode, isglobal: 'false', ...(isCopied && owner !== home && mark) },
    };
  };
  const scripts: Script[] = [];
  for (const [home, script] of due) scripts.push(mapBlocks(script, (block) => asLocal(block, home)));
  return writeScripts(caller, scripts);
}

/** The project with every global custom block an ordinary one, in each sprite that uses it. Calls into another sprite get `mark`. */
export const withGlobalBlocksCopied = (project: Project, mark = {}): Project =>
  mapTargets(project, (target) =>
    usageOf(target).hasGlobalBlocks ? withCopies(target, project.json.targets, mark) : target,
  );
