import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished } from 'vitest';

export const COMMAND = resolve('dist/gandi.js');

/** Keeps the settings and the editors of whoever runs the tests out of them. */
export const envFor = (folder: string, env: Record<string, string> = {}) => ({
  ...(process.env as Record<string, string>),
  GANDI_CONFIG_DIR: join(folder, '.gandi', 'config'),
  GANDI_PORT: '0',
  GANDI_GALLERY_URL: 'off',
  GANDI_MARKET_URL: 'off',
  ...env,
});

/** The built command, run in `folder`. */
export function cli(folder: string, options: { stdin?: string | Uint8Array; env?: Record<string, string> } = {}) {
  const gandi = (...words: (string | number)[]) =>
    spawnSync(process.execPath, [COMMAND, ...words.map(String)], {
      cwd: folder,
      encoding: 'utf8',
      input: options.stdin,
      env: envFor(folder, options.env),
      maxBuffer: 2 ** 28,
    });
  const json = (...words: (string | number)[]) => {
    const { status, stdout, stderr } = gandi(...words, '--json');
    if (status !== 0) throw new Error(`gandi ${words[0]} exited ${status}: ${stderr}`);
    return JSON.parse(stdout);
  };
  return Object.assign(gandi, { json });
}

/** The official client on `gandi mcp`, for one test. */
export async function mcp(
  folder: string,
  env?: Record<string, string>,
  client = new Client({ name: 'test', version: '1' }),
) {
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [COMMAND, 'mcp'],
      cwd: folder,
      env: envFor(folder, env),
    }),
  );
  onTestFinished(() => client.close());
  const attempt = async (name: string, input: Record<string, unknown> = {}) => {
    const { content, isError } = await client.callTool({ name: `gandi_${name}`, arguments: input });
    const parts = content as { type: string; text?: string; data?: string; mimeType?: string }[];
    const image = parts.find(({ type }) => type === 'image');
    return {
      isError: isError === true,
      text: parts.flatMap(({ text }) => text ?? []).join('\n'),
      image: image && { mimeType: image.mimeType, bytes: Buffer.from(image.data!, 'base64') },
    };
  };
  const call = async (name: string, input?: Record<string, unknown>) => {
    const reply = await attempt(name, input);
    if (reply.isError) throw new Error(`gandi_${name} failed: ${reply.text}`);
    return reply;
  };
  return { client, attempt, call };
}

export const targetIn = (result: { targets: { name: string }[] }, name: string) =>
  result.targets.find((target) => target.name === name) as unknown as {
    x: number;
    y: number;
    variables: Record<string, string>;
    lists: Record<string, string[]>;
  };
