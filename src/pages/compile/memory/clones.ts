import type { Scope } from '../../scope.ts';
import { MIXED } from '../flatten/steps.ts';
import { isListed } from '../infer/types.ts';
import { report } from '../ir.ts';
import type { Program } from '../program.ts';
import { shapesOf } from './groups.ts';
import type { Heaps } from './tables.ts';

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
