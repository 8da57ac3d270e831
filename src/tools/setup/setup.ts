import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { packageFile } from '../../base/package.ts';
import { utf8Text } from '../../base/utf8.ts';
import { canOfferCompletion, JSCONFIG, JSCONFIG_TEXT } from '../../workspace/completion/index.ts';
import { keepCopy } from '../../workspace/outputs.ts';
import { writeAtomically } from '../../workspace/state.ts';
import { isProjectFolder } from '../../workspace/stores/folder.ts';
import { removeEmptyFolders } from '../../workspace/stores/pending.ts';
import { lines } from '../core/text.ts';
import { defineTool, type Call, type Reply } from '../core/tool.ts';
import { guideText, SKILL } from '../discovery/guide.ts';

/** Where each host reads a folder's servers and skills. `table` is for JSON. */
const HOSTS = {
  claude: { config: '.mcp.json', table: 'mcpServers', skills: '.claude/skills' },
  codex: { config: '.codex/config.toml', table: undefined, skills: '.agents/skills' },
  cursor: { config: '.cursor/mcp.json', table: 'mcpServers', skills: '.cursor/skills' },
  vscode: { config: '.vscode/mcp.json', table: 'servers', skills: '.github/skills' },
};

const MARK =
  '<!-- "gandi setup" wrote this, and will replace or remove it. Delete this line to keep your own edits. -->';
const DSH_TIMEOUT_MS = 10 * 60_000;
const EMPTY_CONFIG = /^\s*(\{\s*("\w+":\s*\{\s*\}\s*)?\}\s*)?$/;

const setupInput = z.strictObject({
  host: z.enum(['dsh', 'claude', 'codex', 'cursor', 'vscode']),
  remove: z.boolean().default(false).describe('take it out again'),
  dryRun: z.boolean().default(false).describe('only show what would change'),
  studio: z.boolean().default(false).describe("offer the game studio's tools too"),
  profile: z
    .string()
    .regex(/^\w[\w.-]*$/)
    .default('web')
    .describe("DSH's profile"),
});

type SetupInput = z.output<typeof setupInput>;

async function setUpDsh({ remove, dryRun, profile }: SetupInput, { session, signal }: Call): Promise<Reply> {
  const command = [
    'dsh',
    'plugin',
    '--profile',
    profile,
    ...(remove ? ['remove', 'gandi-studio'] : ['add', packageFile()]),
  ];
  if (dryRun) return { data: { command, dryRun }, text: `Would run: ${command.join(' ')}` };
  const { runProgram } = await import('../../engines/program.ts');
  const run = async (words: string[]) => {
    const { started, exitCode, output } = await runProgram(words, {
      cwd: session.folder,
      timeoutMs: DSH_TIMEOUT_MS,
      signal,
    });
    if (!started)
      throw new GandiError('E_NOT_FOUND', 'There is no dsh on your PATH. Install DeepSeek Harness, and try again.');
    if (exitCode !== 0) throw new GandiError('E_FILE', `${words.join(' ')} failed:\n${output.trim().slice(-2000)}`);
    return output;
  };
  await run(command);
  // An install that loses the network can roll back and still succeed.
  const isListed = (await run(['dsh', '--profile', profile, '--dump-config'])).includes('gandi-studio');
  if (isListed === remove)
    throw new GandiError('E_FILE', `dsh succeeded, but the profile ${profile} is as it was. Run this again.`);
  return { data: { command }, text: `Ran: ${command.join(' ')}\nRestart DSH.` };
}

async function setUpFolder({ host, remove, dryRun, studio }: SetupInput, { session }: Call): Promise<Reply> {
  const { config, table, skills } = HOSTS[host as keyof typeof HOSTS];
  const read = (file: string) =>
    existsSync(session.resolve(file)) ? utf8Text(readFileSync(session.resolve(file)), file) : '';
  // A host that is started from a desktop often has neither of these on its PATH.
  const server = remove
    ? undefined
    : { command: process.execPath, args: [packageFile('dist', 'gandi.js'), 'mcp', ...(studio ? ['--studio'] : [])] };
  const configured = table
    ? (await import('./json.ts')).withJsonServer(config, read(config), table, server)
    : (await import('./toml.ts')).withTomlServer(config, read(config), server);
  const skillFile = `${skills}/${SKILL.name}/SKILL.md`;
  const isUsersOwn = read(skillFile) !== '' && !read(skillFile).includes(MARK);
  const skill = `---\nname: ${SKILL.name}\ndescription: ${SKILL.description}\n---\n\n${MARK}\n\n${guideText('start')}`;
  const completes =
    host === 'vscode' &&
    (remove ? read(JSCONFIG) === JSCONFIG_TEXT : isProjectFolder(session.folder) && canOfferCompletion(session.folder));
  const wanted = [
    {
      file: config,
      text: EMPTY_CONFIG.test(configured) && configured !== read(config) ? '' : configured,
      holds: `the server ${server ? JSON.stringify(server) : ''}`.trim(),
    },
    ...(isUsersOwn ? [] : [{ file: skillFile, text: remove ? '' : skill, holds: 'the skill' }]),
    ...(completes ? [{ file: JSCONFIG, text: remove ? '' : JSCONFIG_TEXT, holds: 'completion for pages' }] : []),
  ].filter(({ file, text }) => text !== read(file));

  for (const { file, text } of dryRun ? [] : wanted) {
    const path = session.resolve(file);
    // It may be an older release's, or the user may have edited it and left the mark in.
    if (file === skillFile && !['', skill].includes(read(file))) keepCopy(path, session.folder);
    if (text) {
      mkdirSync(dirname(path), { recursive: true });
      await writeAtomically(path, text);
    } else {
      rmSync(path);
      removeEmptyFolders(session.folder, dirname(path));
    }
  }
  // Loading a project writes its declarations.
  if (completes && !remove && !dryRun) await session.workspace('.').load();
  const verb = dryRun ? (remove ? 'Would remove' : 'Would write') : remove ? 'Removed' : 'Wrote';
  return {
    data: { changed: wanted.map(({ file }) => file), dryRun },
    text: lines(
      wanted.map(({ file, holds }) => `${verb} ${holds} ${remove ? 'from' : 'to'} ${file}`),
      isUsersOwn && `Left your own ${skillFile} alone.`,
      wanted.length === 0 ? 'Nothing to change.' : !dryRun && `Restart ${host} in this folder.`,
    ),
  };
}

export const setup = defineTool({
  name: 'setup',
  description: 'Register the MCP server and the skill with a host in this folder, or the plugin with DSH.',
  input: setupInput,
  effect: 'write',
  command: { positionals: ['host'], example: 'gandi setup claude --dry-run', only: true },
  handle: (input, call) => (input.host === 'dsh' ? setUpDsh : setUpFolder)(input, call),
});
