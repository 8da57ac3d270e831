import { readFileSync } from 'node:fs';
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
