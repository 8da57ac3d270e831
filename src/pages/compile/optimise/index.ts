// From flat statements to those that Scratch has blocks for, with as few of them as will do.
import type { Procedure } from '../ir/index.ts';
import type { Collector } from '../memory/collector.ts';
import type { Program } from '../program.ts';
import { countFromOne } from './counters.ts';
import { inTurn } from './effects.ts';
import { Graph, runningIn } from './graph.ts';
import { removeJumps } from './jumps.ts';
import { countLoops } from './loops.ts';
import { dropDecidedTests } from './ranges.ts';
import { passResults } from './results.ts';
import { reuseVariables } from './reuse.ts';
import { giveSlots } from './slots.ts';
import { tidy } from './tidy.ts';
import { cutOut, markInstant } from './timing.ts';
import { dropUnreadLists } from './unread.ts';

export function optimise(program: Program, collectors: readonly Collector[]): void {
  const graph = runningIn(
    program.procedures,
    collectors.flatMap(({ keepers }) => keepers),
  );
  const { procedures } = graph;
  inTurn(procedures, (one) => tidy(one, graph));
  dropUnreadLists(procedures);
  inTurn(procedures, (one) => {
    dropDecidedTests(one, graph);
    countLoops(one, graph);
    countFromOne(one);
  });
  markInstant(graph);
  inTurn(procedures, (one) => {
    removeJumps(one);
    tidy(one, graph);
  });
  for (const collector of collectors) collector.holdArguments(graph);

  const tidied = new Graph(procedures);
  giveSlots(tidied);
  passResults(tidied);
  const whole: Procedure[] = [];
  inTurn(procedures, (one) => {
    reuseVariables(one);
    whole.push(one, ...cutOut(one));
  });
  for (const collector of collectors) collector.writeMarkers(whole);
  program.procedures = [...runningIn(whole).procedures];
}
