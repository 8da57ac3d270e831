import { remembered } from '../../../base/lazy.ts';
import { type Target } from '../../../project/model.ts';
import { scriptsOf, shownIn, walk as walkBlocks } from '../../../project/scripts/index.ts';
import type { Scope } from '../../scope.ts';
import { MIXED } from '../flatten/steps.ts';
import { isListed } from '../infer/types.ts';
import { chosenIn, eachStatement, report, type Procedure } from '../ir/index.ts';
import type { Program } from '../program.ts';
import { shapesOf } from './groups.ts';
import type { Heaps } from './tables.ts';

/** What a target's blocks make clones of. Empty text stands for any sprite. */
const clonedBy = remembered((target: Target): string[] => {
  const names: string[] = [];
  for (const { blocks } of scriptsOf(target)) {
    walkBlocks(blocks, ({ opcode, inputs }) => {
      if (opcode === 'control_create_clone_of')
        names.push(shownIn(inputs.CLONE_OPTION)[0]?.fields.CLONE_OPTION?.value ?? '');
    });
  }
  return names;
});

export function findClones(procedures: readonly Procedure[], skipped: readonly Target[]): (home: Scope) => boolean {
  const names = new Set(skipped.flatMap(clonedBy));
  for (const { body, home } of procedures) {
    eachStatement(body, (node) => {
      if (node.kind !== 'block' || node.opcode !== 'control_create_clone_of') return;
      const name = chosenIn(node, 'CLONE_OPTION') ?? '';
      names.add(name === '_myself_' ? home.target.name : name);
    });
  }
  return ({ target }) => !target.isStage && (names.has('') || names.has(target.name));
}

/** A clone gets a copy of its sprite's variables. That cannot hold for an object that is stored with the stage's. */
export function checkClones({ variables }: Program, heaps: Heaps, isCloned: (home: Scope) => boolean): void {
  for (const variable of variables) {
    const shape = shapesOf(variable).find(
      (it) => heaps.get(it)?.home.target.isStage && (isListed(it) || it.assigned.size),
    );
    if (!shape || !isCloned(variable.home) || !(Number(variable.value) > 0)) continue;
    const site = shape.sites.find(({ at }) => at.source.text);
    const message = `Variables of the stage can hold the same kind of object as ${variable.name}, so all clones would share this one. Start it as null, and give each clone its own in onClone.`;
    if (variable.at ?? site) report(variable.at ?? site!.at, MIXED, message);
  }
}
