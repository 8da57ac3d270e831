import { Command, CommanderError } from 'commander';
import { packageVersion } from '../base/package.ts';
import type { FastHost } from '../runner/index.ts';
import { asGandiError, callTool, errorText } from '../tools/core/call.ts';
import { Session } from '../tools/core/session.ts';
import { DEFAULT_TEXT_CHARS, loadSettings } from '../tools/core/settings.ts';
import { commandName, type Tool } from '../tools/core/tool.ts';
import { TOOLS } from '../tools/index.ts';
import { addOptions, commandFor, type Invocation } from './commands.ts';
import { progressBar, repeatOnChange } from './terminal.ts';

const EXIT = { failed: 1, projectFailed: 2 };

function report(thrown: unknown, json = false): void {
  const error = asGandiError(thrown);
  if (json) console.log(JSON.stringify({ error: { code: error.code, message: error.message, ...error.details } }));
  console.error(errorText(error, DEFAULT_TEXT_CHARS));
  process.exitCode = EXIT.failed;
}

async function callAndPrint(tool: Tool, input: object, json: boolean, session: Session): Promise<void> {
  const progress = process.stderr.isTTY ? progressBar : undefined;
  const { data, text, aside, failure } = await callTool(tool, input, {
    session,
    progress,
    tell: json ? undefined : console.error,
  });
  console.log(json ? JSON.stringify(data) : text);
  if (aside && !json) console.error(aside);
  if (failure === undefined) return;
  console.error(`E_VERIFICATION_FAILED: ${failure}`);
  process.exitCode = EXIT.projectFailed;
}

async function runTool(tool: Tool, { input, json, watch }: Invocation, host: FastHost): Promise<void> {
  try {
    const settings = loadSettings({ screenshotOnRun: false });
    const session = new Session({
      folder: process.cwd(),
      settings,
      host,
      caller: 'person',
      client: process.env.GANDI_CLIENT,
    });
    const given = await input();
    const once = () => callAndPrint(tool, given, json, session).catch((error: unknown) => report(error, json));
    await (watch ? repeatOnChange(() => tool.command.stamp!(given, session), once) : once()).finally(() =>
      session.close(),
    );
  } catch (error) {
    report(error, json);
  }
}

/** Runs the `gandi` command on the words that follow its name. */
export async function main(words: string[], host: FastHost): Promise<void> {
  const program = new Command('gandi')
    .description('Write a Scratch game as text, play it with simulated input, see it and prove that it works.')
    .version(packageVersion())
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'E_USAGE:')) })
    .showHelpAfterError('Add --help to see what is accepted.');
  for (const tool of TOOLS) {
    const command = commandFor(tool).copyInheritedSettings(program);
    // Only the named command needs its options, and building them all would slow every start.
    if (words.slice(0, 2).includes(commandName(tool)))
      addOptions(command, tool, (invocation) => runTool(tool, invocation, host));
    program.addCommand(command);
  }
  program
    .command('mcp')
    .description('Serve the tools to an MCP host over standard input and output')
    .option('--studio', "offer the game studio's tools too")
    .action(async (flags: { studio?: boolean }) => {
      const { serveMcp } = await import('../mcp/server.ts');
      await serveMcp(
        new Session({
          folder: process.cwd(),
          settings: loadSettings(),
          host,
          caller: 'model',
          client: process.env.GANDI_CLIENT,
        }),
        flags,
      );
    });
  // A reader such as `head` may leave early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    process.exit(error.code === 'EPIPE' ? process.exitCode : EXIT.failed),
  );
  try {
    await program.parseAsync(words, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode;
    else report(error);
  }
}
