import { join } from 'node:path';
import type { Tools } from '../../engines/godot/play/copy.ts';
import type { GodotProject } from '../../engines/godot/project.ts';
import { STATE_FOLDER } from '../../workspace/state.ts';
import type { Call } from '../core/tool.ts';
import { hostFor } from '../extensions/needs.ts';

/** A call on a Godot project. */
export interface GodotCall extends Call {
  project: GodotProject;
  tools: Tools;
  store: { path: string; stateFolder: string };
}

export function godotCall(call: Call, project: GodotProject): GodotCall {
  const { session, signal } = call;
  const { engines, engineTimeoutMs } = session.settings;
  return {
    ...call,
    project,
    tools: {
      executable: engines.godot?.executable,
      timeoutMs: engineTimeoutMs,
      signal,
      hostFor: (snapshot) => hostFor(call, snapshot),
    },
    store: { path: project.root, stateFolder: session.resolve(join(project.root, STATE_FOLDER)) },
  };
}
