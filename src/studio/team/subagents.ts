import type { Duty } from '../terms.ts';

export interface SubagentJob {
  duty: Duty;
  /** The role's id, such as `gameplay-programmer`. */
  role: string;
  persona: string;
  prompt: string;
  /** Absent for the host's current model. */
  model?: string;
  /** Only a specialist may change files. */
  writes: boolean;
  /** Where the files that it is to work on are. */
  folder: string;
  /** Absolute paths of PNG files that it should look at. */
  pictures: string[];
  /** The JSON Schema of its answer. */
  replySchema: object;
  signal?: AbortSignal;
}

/** All that the studio needs of a host. The answer is checked by the caller. */
export interface Subagents {
  /** False for a host that can only start those who read. */
  canWrite: boolean;
  start(job: SubagentJob): Promise<unknown>;
}
