import type { z } from 'zod';
import type { Subagents } from '../../studio/team/subagents.ts';
import type { Session } from './session.ts';

export interface Picture {
  bytes: Uint8Array;
  mimeType: string;
}

export interface Reply {
  /** The whole result, as plain JSON. */
  data: object;
  /** The result for people and models. */
  text: string;
  /** How to get what is left out, should the text be too long. */
  more?: string;
  /** The text is wanted whole, however long. */
  uncut?: boolean;
  /** Said apart from the text, where the text is a file's content. */
  aside?: string;
  /** Only for a caller that can see. */
  picture?: Picture;
  /** Set when the tool did its work and the project failed it. */
  failure?: string;
}

/** Asks the person, never the model, for yes or no. `signal` withdraws the question. */
export type Approve = (question: string, signal: AbortSignal) => Promise<boolean>;

export interface Call {
  session: Session;
  signal?: AbortSignal;
  /** Absent where the front door has no way to ask. Tools go through `requireApproval`. */
  approve?: Approve;
  /** For long work. It may be called as often as is handy. */
  progress?: (done: number, total: number) => void;
  /** Told what long work is doing now. */
  tell?: (doing: string) => void;
  /** The host's own way to start subagents. Without it, the studio runs the user's configured command. */
  subagents?: Subagents;
}

/** How the command line spells a tool, where that differs from `gandi NAME --option VALUE`. */
export interface CommandForm {
  name?: string;
  /** Options that may be given by position. A leading `path` or `from` may be left out, and `words` takes all the rest. */
  positionals?: string[];
  /** Further flags: another name for an option, or an option with a set value. */
  flags?: Record<string, { option: string; value?: boolean | string; description: string }>;
  /** The option that standard input fills when it is not given. */
  stdin?: string;
  example: string;
  /** Gives the command `--watch`, which runs it again whenever this text changes. */
  stamp?(input: Record<string, unknown>, session: Session): Promise<string>;
  /** A model has no need of it, and every tool costs it room. */
  only?: true;
  /** A second command for the same tool. */
  also?: CommandForm;
}

/** One ability, defined once for every front door. */
export interface Tool<
  Input extends z.ZodObject = z.ZodObject,
  Output extends Reply = Reply,
  Name extends string = string,
> {
  /** `run` is the tool `gandi_run` and the command `gandi run`. */
  name: Name;
  /** With it, `route` is the tool `game_studio_route` and the command `gandi studio-route`. */
  ofStudio?: true;
  /** The first sentence stands alone in listings. */
  description: string;
  input: Input;
  /** `read` changes nothing, `run` only the current run and its pictures, `write` a project. */
  effect: 'read' | 'run' | 'write';
  /** It runs the user's programs, or asks a site. A host may then want to ask the person first. */
  reachesOut?: true;
  /** It answers to its name, but other tools cover it, and hosts take only so many. */
  isUnlisted?: true;
  /** When a person has to agree to a call first, if ever. */
  approval?: string;
  command: CommandForm;
  handle(input: z.output<Input>, call: Call): Promise<Output>;
}

export const defineTool = <Input extends z.ZodObject, Output extends Reply, Name extends string>(
  tool: Tool<Input, Output, Name>,
): Tool<Input, Output, Name> => tool;

export const toolName = (tool: Tool): string => `${tool.ofStudio ? 'game_studio' : 'gandi'}_${tool.name}`;

export const commandName = (tool: Tool): string =>
  tool.command.name ?? (tool.ofStudio ? `studio-${tool.name}` : tool.name);
