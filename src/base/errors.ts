/** Every error code, with its meaning. Codes are stable: programs may test for them. */
export const ERROR_CODES = {
  E_USAGE: 'An argument is missing, unknown or out of range.',
  E_NOT_FOUND: 'A file, sprite or other named thing does not exist.',
  E_EXISTS: 'Something of that name is already there.',
  E_NO_PROJECT: 'No path was given and no project is open.',
  E_OUTSIDE_WORKSPACE: 'The path leads out of the working folder.',
  E_SANDBOX: "The host's permission mode does not allow the write.",
  E_FILE: 'The operating system refused to read or write a file.',
  E_BAD_PROJECT: 'The file is not a project that can be read.',
  E_LIMIT: 'The input is past a stated limit.',
  E_SOURCE: 'A page or another file of the project has errors.',
  E_CONFLICT: 'The project changed since it was read.',
  E_LEASE: 'Someone else holds the editing lease.',
  E_BINDING: 'The call is for another project than the one that the client is bound to.',
  E_INPUT: 'A scheduled key, mouse or answer event is not valid.',
  E_CONDITION: 'A condition is not well formed, or names something that the project does not have.',
  E_SCENARIO: 'A file of test scenarios has errors.',
  E_NO_RUN: 'There is no run to continue or look at.',
  E_UNSUPPORTED: 'The chosen runner cannot play this project truthfully.',
  E_NO_BROWSER: 'No Chromium, Chrome or Edge was found, or it did not start.',
  E_NO_ENGINE: 'No Godot that can play the project was found.',
  E_RUNNER_TIMEOUT: 'The run passed its deadline.',
  E_RUNNER_FAILED: 'The runner stopped with an error.',
  E_NO_EDITOR: 'No live editor can be reached.',
  E_READ_ONLY: 'The editor could upload or share an edit, or the right to edit is missing.',
  E_EDITOR_BUSY: 'The editor is still loading a project.',
  E_EDITOR_TIMEOUT: 'The editor gave no answer in time.',
  E_EDITOR_GONE: 'The editor went away during the call.',
  E_EDITOR_FAILED: 'The editor refused or failed to do something.',
  E_NO_TASK: 'The studio has no task under way.',
  E_BLOCKED: 'The task has used up its repair rounds, and waits for a person.',
  E_STUDIO_STATE: "The studio's record of a task cannot be read.",
  E_SUBAGENT: 'A subagent could not be started, or gave no usable answer.',
  E_GIT: 'git is missing or refused, or the project is not committed.',
  E_PORT_TAKEN: 'A server cannot listen on its port.',
  E_SERVICE: 'The local service did not start, refused a request or went away.',
  E_APPROVAL: 'A person has to approve this, and refused, gave no answer or could not be asked.',
  E_EXTENSION: "An extension's code cannot be read, or did not load.",
  E_EXTENSION_CHANGED: "An extension's code is no longer the code that the project pins.",
  E_EXTENSION_MODULE: 'An extension is a JavaScript module, and not one self-contained script.',
  E_NETWORK: 'The gallery, the market or the address of an extension gave no usable answer.',
  E_CANCELLED: 'The caller cancelled the call.',
  E_VERIFICATION_FAILED: 'The project failed a check, assertion or test.',
  E_INTERNAL: 'A fault in gandi-studio itself.',
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;

/** A failure that a user can act on. The message names the cause and then the next step. */
export class GandiError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    /** The same facts for programs, as plain JSON. */
    readonly details?: Record<string, unknown>,
  ) {
    super(message);
  }
}
