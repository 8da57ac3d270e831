import { Command, CommanderError } from 'commander';
import { packageVersion } from '../base/package.ts';
import type { FastHost } from '../runner/index.ts';
import type { Terminal } from '../server/terminal.ts';
import { asGandiError, callTool, errorText } from '../tools/core/call.ts';
import { Session } from '../tools/core/session.ts';
import { DEFAULT_TEXT_CHARS, loadSettings } from '../tools/core/settings.ts';
import { commandName, type Tool } from '../tools/core/tool.ts';
import { TOOLS } from '../tools/index.ts';
import { addOptions, commandFor, type Invocation } from './commands.ts';
import { askOnTerminal } from './question.ts';
import { wordsFromGit } from './git-driver.ts';
import { keptBrowser } from './kept-browser.ts';
import { reuseStore } from './kept-stores.ts';
import { addServerCommands } from './servers.ts';
import { progressBar, repeatOnChange } from './terminal.ts';

const EXIT = { done: 0, failed: 1, projectFailed: 2 };

function report(terminal: Terminal, thrown: unknown, json: boolean): number {
  const error = asGandiError(thrown);
  if (json)
    terminal.out(`${JSON.stringify({ error: { code: error.code, message: error.message, ...error.details } })}\n`);
  terminal.err(`${errorText(error, DEFAULT_TEXT_CHARS)}\n`);
  return EXIT.failed;
}

async function callAndPrint(tool: Tool, input: object, json: boolean, session: Session, terminal: Terminal) {
  const { data, text, aside, failure } = await callTool(tool, input, {
    session,
    signal: terminal.signal,
    progress: terminal.isWatched ? (done, total) => terminal.err(progressBar(done, total)) : undefined,
    tell: json ? undefined : (doing) => terminal.err(`${doing}\n`),
    approve: tool.approval ? askOnTerminal() : undefined,
  });
  terminal.out(`${json ? JSON.stringify(data) : text}\n`);
  if (aside && !json) terminal.err(`${aside}\n`);
  if (failure === undefined) return EXIT.done;
  terminal.err(`E_VERIFICATION_FAILED: ${failure}\n`);
  return EXIT.projectFailed;
}

async function runTool(
  tool: Tool,
  { input, json, watch }: Invocation,
  host: FastHost,
  terminal: Terminal,
  inService: boolean,
) {
  const fail = (error: unknown) => report(terminal, error, json);
  try {
    const settings = loadSettings({ screenshotOnRun: false });
    const session = new Session({
      folder: process.cwd(),
      settings,
      host,
      browser: inService ? keptBrowser(settings) : undefined,
      caller: 'person',
      client: process.env.GANDI_CLIENT,
      reuse: reuseStore,
    });
    const given = await input(terminal);
    const once = () => callAndPrint(tool, given, json, session, terminal).catch(fail);
    return await (watch ? repeatOnChange(() => tool.command.stamp!(given, session), once) : once()).finally(() =>
      session.close(),
    );
  } catch (error) {
    return fail(error);
  }
}

/** Runs the `gandi` command on the words that follow its name, and gives its exit status. */
export async function main(given: string[], host: FastHost, terminal: Terminal, inService = false): Promise<number> {
  const words = wordsFromGit(given) ?? given;
  let status = EXIT.done;
  const program = new Command('gandi')
    .description('Write a Scratch game as text, play it with simulated input, see it and prove that it works.')
    .version(packageVersion())
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: terminal.out,
      writeErr: terminal.err,
      outputError: (text, write) => write(text.replace(/^error:/, 'E_USAGE:')),
    })
    .showHelpAfterError('Add --help to see what is accepted.');
  const commands = TOOLS.flatMap((tool) =>
    tool.command.also ? [tool, { ...tool, command: tool.command.also }] : tool,
  );
  for (const tool of commands) {
    const command = commandFor(tool).copyInheritedSettings(program);
    // Only the named command needs its options, and building them all would slow every start.
    if (words.slice(0, 2).includes(commandName(tool)))
      addOptions(
        command,
        tool,
        async (invocation) => void (status = await runTool(tool, invocation, host, terminal, inService)),
      );
    program.addCommand(command);
  }
  addServerCommands(program, host, terminal, {
    // The studio's work is long, and runs commands of its own.
    has: (name) => name !== 'game' && TOOLS.some((tool) => commandName(tool) === name && !tool.ofStudio),
    run: (forwarded, theirs) => main(forwarded, host, theirs, true),
  });
  try {
    await program.parseAsync(words, { from: 'user' });
    return status;
  } catch (error) {
    return error instanceof CommanderError ? error.exitCode : report(terminal, error, words.includes('--json'));
  }
}
