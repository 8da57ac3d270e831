// A trace in the terms of the pages.
import { findTarget } from '../../project/find.ts';
import type { Played } from '../../runner/index.ts';
import type { BlockName, BlockTrace } from '../../vm/trace/blocks.ts';
import type { Difference } from '../../vm/trace/changes.ts';
import type { Row } from '../../vm/trace/tracer.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { placeOf, type Place } from '../place.ts';
import { costOf, type Cost } from './cost.ts';
import type { TraceRequest } from './request.ts';

export interface ChangeReport extends Difference {
  frame: number;
  /** As the request named it. */
  of: string;
  /** Whose value it is, where that is a clone's. A sprite's clones count from 1 as they are made. */
  clone?: number;
  /** Absent for a setup. `script` is where the running script starts, and `clone` is the one that ran it. */
  by?: Place & { target: string; clone?: number; script: Place };
}

export interface Profile {
  blocks: number;
  /** A script's count takes in the custom blocks that it calls, and all of its clones. Busiest first. */
  scripts: (Place & { blocks: number; mostInFrame: number; busiestFrame: number })[];
  lines: (Place & { blocks: number })[];
}

/** A frame's number is the count of frames played by its end, as in conditions. */
export interface TraceReport {
  from: number;
  frames: number;
  /** A row for the first frame, and for each at which a value changed. `cutAt` is where room ran out. */
  values?: { columns: string[]; rows: Row[]; cutAt?: number };
  /** `list` may hold only the first of `total`. `lines` counts them all. */
  changes?: { total: number; list: ChangeReport[]; lines: { of: string; times: number; by?: Place }[] };
  profile?: Profile;
  /** With a profile: what the frames would take in Scratch. */
  cost?: Cost;
  notes: Played['result']['notes'];
}

type Locate = (block: BlockName) => Place;

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

function changesIn({ changes, changers }: BlockTrace, names: string[], locate: Locate): TraceReport['changes'] {
  return {
    total: sum(changers.map(({ times }) => times)),
    list: changes.map(({ subject, by, ...change }) => ({
      of: names[subject]!,
      ...change,
      by: by && { ...locate(by), target: by.target, clone: by.clone, script: locate({ ...by, blockId: by.script }) },
    })),
    lines: changers
      .toSorted((a, b) => a.subject - b.subject || b.times - a.times)
      .map(({ subject, times, by }) => ({ of: names[subject]!, times, by: by && locate(by) })),
  };
}

function profileOf({ scripts, blocks }: BlockTrace, locate: Locate): Profile {
  const lines = new Map<string, Profile['lines'][number]>();
  for (const block of blocks) {
    const place = locate(block);
    const key = `${place.file}:${place.line}`;
    lines.set(key, { ...place, blocks: (lines.get(key)?.blocks ?? 0) + block.times });
  }
  const busiestFirst = (a: { blocks: number }, b: { blocks: number }) => b.blocks - a.blocks;
  return {
    blocks: sum(scripts.map((script) => script.blocks)),
    scripts: scripts
      .map(({ target, blockId, ...work }) => ({ ...locate({ target, blockId }), ...work }))
      .sort(busiestFirst),
    lines: [...lines.values()].sort(busiestFirst),
  };
}

/** `played` is a run with the `traceOptions` of this request. */
export function traceReport(snapshot: Snapshot, request: TraceRequest, { trace, result }: Played): TraceReport {
  const { watch = [], changes = [], profile, from = 0 } = request;
  const { rows, rowsCutAt, blocks, cost } = trace!;
  const locate: Locate = ({ target, blockId }) =>
    placeOf(snapshot, target, blockId) ?? {
      file: snapshot.folderOf(findTarget(snapshot.project, target)),
      line: 1,
      source: '',
    };
  return {
    from,
    frames: result.totalFrames,
    ...(watch.length > 0 && { values: { columns: ['frame', ...watch], rows, cutAt: rowsCutAt } }),
    ...(changes.length > 0 && { changes: changesIn(blocks!, changes, locate) }),
    ...(profile && { profile: profileOf(blocks!, locate) }),
    ...(cost?.times.frames && { cost: costOf(snapshot, cost, result.totalFrames, locate) }),
    notes: result.notes,
  };
}
