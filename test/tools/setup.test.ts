import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, onTestFinished, test } from 'vitest';
import { contentsOf, tempFolder } from '../support/folders.ts';
import { envFor } from '../support/gandi.ts';
import { agentIn } from '../support/tools.ts';

const json = (table: string) =>
  `{\r\n\t// mine\r\n\t"${table}": {\r\n\t\t"other": {\r\n\t\t\t"command": "x"\r\n\t\t}\r\n\t}\r\n}\r\n`;

test.each([
  ['claude', '.mcp.json', json('mcpServers'), (text: string) => parseJsonc(text).mcpServers],
  ['cursor', '.cursor/mcp.json', json('mcpServers'), (text: string) => parseJsonc(text).mcpServers],
  ['vscode', '.vscode/mcp.json', json('servers'), (text: string) => parseJsonc(text).servers],
  [
    'codex',
    '.codex/config.toml',
    '# mine\n[mcp_servers.other]\ncommand = "x"\n',
    (text: string) => parseToml(text).mcp_servers,
  ],
])(
  'setup %s adds a server that starts, keeps the rest, and removes itself without a trace',
  async (host, file, before, serversIn) => {
    const folder = tempFolder({ [file]: before });
    const agent = agentIn(folder);
    expect((await agent('setup', { host, dryRun: true })).changed).toHaveLength(2);
    expect(contentsOf(folder)).toEqual({ [file]: before });

    await agent('setup', { host, studio: true });
    expect((await agent('setup', { host, studio: true })).changed).toEqual([]);
    const { gandi, other } = serversIn(readFileSync(join(folder, file), 'utf8'));
    expect(other).toEqual({ command: 'x' });
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StdioClientTransport({ command: gandi.command, args: gandi.args, cwd: folder, env: envFor(folder) }),
    );
    onTestFinished(() => client.close());
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['gandi_run', 'game_studio_gate']),
    );

    await agent('setup', { host, remove: true });
    expect(contentsOf(folder)).toEqual({ [file]: before });
  },
);

test('in an empty folder, removing leaves it empty', async () => {
  const folder = tempFolder();
  await agentIn(folder)('setup', { host: 'cursor' });
  expect(contentsOf(folder)['.cursor/skills/gandi-scratch-authoring/SKILL.md']).toMatch(
    /^---\nname: gandi-scratch-authoring\n/,
  );
  await agentIn(folder)('setup', { host: 'cursor', remove: true });
  expect(contentsOf(folder)).toEqual({});
});

test.each([
  ['claude', '.mcp.json', '{ "mcpServers": ', 'E_FILE'],
  ['claude', '.mcp.json', '{ "mcpServers": { "gandi": { "command": "theirs" } } }', 'E_EXISTS'],
  ['codex', '.codex/config.toml', '[mcp_servers.gandi]\ncommand = "theirs"\n', 'E_EXISTS'],
])('setup %s leaves a %s that holds %j alone', async (host, file, text, code) => {
  const folder = tempFolder({ [file]: text });
  await expect(agentIn(folder)('setup', { host })).rejects.toMatchObject({ code });
  expect(contentsOf(folder)).toEqual({ [file]: text });
});

test("setup codex keeps a server that Codex put inside release 0.1.0's marks, and the user's keys in ours", async () => {
  const file = '.codex/config.toml';
  const theirs = '# Docs\n[mcp_servers.docs]\ncommand = "x"\n';
  const ours = `[mcp_servers.gandi]\ncommand = 'old'\nargs = [\n  "/old/gandi.js",\n  "mcp", "--pair",\n]\ntool_timeout_sec = 9\n\n[mcp_servers.gandi.env]\nA = "1"\n`;
  const folder = tempFolder({ [file]: `# gandi-studio: begin\n${ours}${theirs}# gandi-studio: end\n` });
  await agentIn(folder)('setup', { host: 'codex' });
  expect(parseToml(readFileSync(join(folder, file), 'utf8')).mcp_servers).toEqual({
    gandi: {
      command: process.execPath,
      args: [expect.any(String), 'mcp', '--pair'],
      tool_timeout_sec: 9,
      env: { A: '1' },
      env_vars: expect.arrayContaining(['GANDI_BROWSER_PATH', 'GANDI_CONFIG_DIR']),
    },
    docs: { command: 'x' },
  });
  await agentIn(folder)('setup', { host: 'codex', remove: true });
  expect(contentsOf(folder)).toEqual({ [file]: theirs });
});

test('setup codex refuses where its table cannot be told from text', async () => {
  const files = { '.codex/config.toml': 'notes = """\n[mcp_servers.gandi]\nis old\n"""\n' };
  const folder = tempFolder(files);
  await expect(agentIn(folder)('setup', { host: 'codex', remove: true })).rejects.toMatchObject({ code: 'E_FILE' });
  expect(contentsOf(folder)).toEqual(files);
});

const OURS = '"gandi": { "command": "gandi", "args": ["mcp"] }';

test.each([
  [`\n  ${OURS},\n  // docs\n  "docs": {}\n`, '\n  // docs\n  "docs": {}\n'],
  [`\n  "docs": {}, // docs\n  ${OURS}\n`, '\n  "docs": {} // docs\n'],
])('removing ours from %j keeps the other server and its comment', async (before, after) => {
  const config = (servers: string) => ({ '.vscode/mcp.json': `{ "servers": {${servers}} }` });
  const folder = tempFolder(config(before));
  await agentIn(folder)('setup', { host: 'vscode', remove: true });
  expect(contentsOf(folder)).toEqual(config(after));
});

test('edits to the skill are kept as a copy', async () => {
  const folder = tempFolder();
  const skill = join(folder, '.claude/skills/gandi-scratch-authoring/SKILL.md');
  await agentIn(folder)('setup', { host: 'claude' });
  appendFileSync(skill, 'Answer in Chinese.');
  const { keptCopies } = await agentIn(folder)('setup', { host: 'claude' });
  expect(readFileSync(join(folder, keptCopies[0].copy), 'utf8')).toContain('Answer in Chinese.');
});
