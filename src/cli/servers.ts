// The commands that are no tools: they start and stop servers, and list and revoke grants.
import { Option, type Command } from 'commander';
import type { FastHost } from '../runner/index.ts';
import type { Commands } from '../server/commands.ts';
import type { Terminal } from '../server/terminal.ts';
import type { Reply } from '../tools/core/tool.ts';

type Actions = typeof import('./service.ts');

export function addServerCommands(program: Command, host: FastHost, terminal: Terminal, commands: Commands): void {
  const add = (usage: string, description: string, act: (actions: Actions, words: string[]) => Promise<Reply>) => {
    const command = program.command(usage).description(description).option('--json', 'print the whole result as JSON');
    command.action(async () => {
      const { data, text } = await act(await import('./service.ts'), command.args);
      terminal.out(`${command.opts().json ? JSON.stringify(data) : text}\n`);
    });
  };
  add('start', 'Start the local service, which connects editors in a browser and speeds up commands', (it) =>
    it.start(),
  );
  add('stop', 'Stop the local service. Grants are kept', (it) => it.stop());
  add('connect', 'Run the local service in the foreground', (it) => it.connect(host, terminal, commands));
  add('preview [path]', 'Give the address of a page to watch, play and record a project in', (it, [path]) =>
    it.preview(host, path),
  );
  add('grants', 'List the sites that may connect, and their rights', (it) => it.grants());
  add('revoke <grant>', 'Take back a grant by its id or origin, or "all"', (it, [grant]) => it.revoke(grant!));
  program
    .command('mcp')
    .description('Serve the tools to an MCP host over standard input and output')
    .addOption(new Option('--studio', "offer the game studio's tools too").conflicts('editorOnly'))
    .option('--pair', 'work on one editor in a browser, which pairs by a code')
    .option('--new-code', 'pair, with a new code')
    .option('--editor-only', 'reach no file, only editors')
    .action(async (flags) => (await import('../mcp/start.ts')).startMcp(host, flags));
}
