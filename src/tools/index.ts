import type { Tool } from './core/tool.ts';
import { diff } from './diff/diff.ts';
import { blocks } from './discovery/blocks.ts';
import { doctor } from './discovery/doctor.ts';
import { guide } from './discovery/guide.ts';
import { status } from './discovery/status.ts';
import { describeTools } from './discovery/tools.ts';
import { editors, use } from './editor/editors.ts';
import { extension } from './editor/extension.ts';
import { launch } from './editor/launch.ts';
import { files } from './files/list.ts';
import { read } from './files/read.ts';
import { search } from './files/search.ts';
import { patch, write } from './files/write.ts';
import { lease } from './history/lease.ts';
import { restore } from './history/restore.ts';
import { turn } from './history/turn.ts';
import { undo } from './history/undo.ts';
import { trace } from './playtest/trace.ts';
import { explore } from './playtest/explore.ts';
import { assert } from './playtest/assert.ts';
import { test } from './playtest/test.ts';
import { bind } from './project/bind.ts';
import { pack, save, unpack } from './project/copy.ts';
import { exportProject } from './project/export.ts';
import { inspect } from './project/inspect.ts';
import { create } from './project/new.ts';
import { open } from './project/open.ts';
import { verify } from './project/verify.ts';
import { compare } from './runs/compare.ts';
import { input } from './runs/input.ts';
import { observe } from './runs/observe.ts';
import { run } from './runs/run.ts';
import { screenshot } from './runs/screenshot.ts';
import { stop } from './runs/stop.ts';
import { apply } from './scripts/apply.ts';
import { costume, merge, place, sound, sprite, variable } from './structure/tools.ts';
import { setup } from './setup/setup.ts';
import { game } from './studio/game.ts';
import { STUDIO_TOOLS } from './studio/index.ts';

/** In the order of a listing. */
export const PROJECT_TOOLS = [
  create,
  open,
  bind,
  launch,
  editors,
  use,
  save,
  unpack,
  pack,
  exportProject,
  inspect,
  files,
  read,
  write,
  patch,
  apply,
  search,
  sprite,
  costume,
  sound,
  variable,
  place,
  merge,
  extension,
  verify,
  run,
  input,
  observe,
  stop,
  screenshot,
  compare,
  assert,
  test,
  trace,
  explore,
  turn,
  undo,
  restore,
  diff,
  lease,
  guide,
  blocks,
  status,
  doctor,
];

export const TOOLS: Tool[] = [...PROJECT_TOOLS, describeTools(() => TOOLS), setup, game, ...STUDIO_TOOLS];
