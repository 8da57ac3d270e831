import { groupBy } from '../../base/group.ts';
import { blockByOpcode } from '../../blocks/index.ts';
import type { Target } from '../../project/model.ts';
import type { Block, Script } from '../../project/scripts/index.ts';
import type { Coverage, Sight } from '../../vm/coverage.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { originOf, scriptsIn } from '../scripts.ts';
import { Statements, type Outcome } from './statements.ts';

export interface Count {
  covered: number;
  total: number;
}

export interface CoverageReport {
  /** Those with a hat or a definition, and something under it. */
  scripts: Count;
  /** The statements in those. In the plain core, each is one stack block. */
  statements: Count;
  /** Two for each statement that tests a condition. */
  branches: Count;
  /** Lines `from` and `to` hold statements that never ran, and so does every statement between them. */
  unreached: { file: string; from: number; to: number }[];
  /** Conditions that were tested, and always came out the same. */
  oneWay: { file: string; line: number; always: boolean }[];
}

const DECISIONS = new Set(['if', 'if_else', 'repeat_until', 'while', 'wait_until'].map((name) => `control_${name}`));

export const isDefinition = ({ blocks }: Script): boolean => blocks[0]!.opcode === 'procedures_definition';
export const canStart = (script: Script): boolean =>
  isDefinition(script) || blockByOpcode(script.blocks[0]!.opcode)?.shape === 'hat';

export function statementsIn(stack: Block[]): Block[] {
  return stack.flatMap((block) => {
    const { SUBSTACK, SUBSTACK2 } = block.inputs;
    return [block, ...statementsIn(SUBSTACK?.blocks ?? []), ...statementsIn(SUBSTACK2?.blocks ?? [])];
  });
}

/** Everything that any of these runs of one project reached. */
export const mergeCoverage = (runs: Coverage[]): Coverage => [
  ...new Map(runs.flat().map((entry) => [entry.join(' '), entry])).values(),
];

function sightings(targets: Target[], coverage: Coverage) {
  const seen = new Set(
    // A global custom block plays as a copy in the sprite that calls it.
    coverage.map(([at, id, sight]) => `${Object.hasOwn(targets[at]!.blocks, id) ? at : 'copy'} ${id} ${sight}`),
  );
  return (at: number, script: Script, { id }: Block, sight: Sight) =>
    seen.has(`${at} ${id} ${sight}`) || (isDefinition(script) && seen.has(`copy ${id} ${sight}`));
}

function tally(count: Count, ...outcomes: boolean[]): void {
  count.total += outcomes.length;
  count.covered += outcomes.filter(Boolean).length;
}

export function measureCoverage(snapshot: Snapshot, coverage: Coverage): CoverageReport {
  const { targets } = snapshot.project.json;
  const saw = sightings(targets, coverage);
  const [plain, lowered] = [[] as Outcome[], new Statements(snapshot)];
  /** A function that several sprites use counts once. */
  const started = new Map<unknown, boolean>();
  targets.forEach((target, at) => {
    for (const { script, role } of scriptsIn(snapshot, target)) {
      if (role === 'helper' || !canStart(script)) continue;
      const statements = statementsIn(script.blocks.slice(1));
      const key = role === 'plain' ? script : JSON.stringify(originOf(snapshot, target, script.blocks[0]!.id));
      if (statements[0] && role !== 'part') started.set(key, started.get(key) || saw(at, script, statements[0], 'ran'));
      for (const block of statements) {
        const was = (sight: Sight) => saw(at, script, block, sight);
        if (role !== 'plain') lowered.add(target, block, was);
        else {
          const place = snapshot.locate(target, block.id!) ?? { file: target.name, line: 1 };
          plain.push({
            ...place,
            ran: was('ran'),
            ways: DECISIONS.has(block.opcode) ? [was('true'), was('false')] : undefined,
          });
        }
      }
    }
  });

  const written = lowered.all();
  const linesThatRan = new Set(written.flatMap(({ file, line, ran }) => (ran ? `${file}:${line}` : [])));
  const none = () => ({ covered: 0, total: 0 });
  const report: CoverageReport = { scripts: none(), statements: none(), branches: none(), unreached: [], oneWay: [] };
  for (const hasStarted of started.values()) tally(report.scripts, hasStarted);
  for (const [file, outcomes] of groupBy([...plain, ...written], (it) => it.file)) {
    let gap: CoverageReport['unreached'][number] | undefined;
    for (const { line, ran, ways } of outcomes.sort((a, b) => a.line - b.line)) {
      tally(report.statements, ran);
      tally(report.branches, ...(ways ?? []));
      if (ways && ways[0] !== ways[1]) report.oneWay.push({ file, line, always: ways[0] });
      if (ran || linesThatRan.has(`${file}:${line}`)) gap = undefined;
      else if (gap) gap.to = line;
      else report.unreached.push((gap = { file, from: line, to: line }));
    }
  }
  return report;
}
