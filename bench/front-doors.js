// Each door gives `work` a function that calls a tool by its command's name. That gives false for a tool that it lacks.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundled, command, folder, withServer } from './doors.js';

const toolNames = () =>
  Object.fromEntries(JSON.parse(command('tools', '--json').stdout).tools.map((it) => [it.command, it.tool]));

function wordsOf([name, value]) {
  const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (typeof value === 'boolean') return [value ? `--${flag}` : `--no-${flag}`];
  if (typeof value?.[0] === 'string') return [value].flat().flatMap((word) => [`--${flag}`, word]);
  return [`--${flag}`, JSON.stringify(value)];
}

const cli = (work) => work((name, input) => command(name, ...Object.entries(input).flatMap(wordsOf)));

async function service(work) {
  command('start');
  try {
    await cli(work);
  } finally {
    command('stop');
  }
}

function mcp(work) {
  const names = toolNames();
  return withServer((call) => work((name, input) => Boolean(names[name]) && call(names[name], input)));
}

async function library(work) {
  const { openProject } = await import('../dist/index.js');
  const projects = {};
  await work((name, { path, condition, ...options }) => {
    if (!path) return false;
    const method = (projects[path] ??= openProject(path))[name];
    return Boolean(method) && (condition ? method(condition, options) : method(options));
  });
}

async function dsh(work) {
  const harness = join(folder, 'dsh.mjs');
  writeFileSync(harness, bundled('../test/hosts/support/dsh.ts'));
  const { installDsh, SEES } = await import(pathToFileURL(harness));
  const names = toolNames();
  // No model is asked anything, so its address is a closed port.
  const installed = await installDsh('http://127.0.0.1:1');
  await installed.add('headless');
  const booted = await installed.boot('headless');
  try {
    const agent = await booted.converse(folder, { model: SEES });
    await work(async (name, input) => {
      if (!names[name]) return false;
      const { isError, text } = await agent.tool(names[name], input);
      if (isError) throw new Error(text);
    });
  } finally {
    await booted.stop();
    installed.remove();
  }
}

export const DOORS = { cli, service, mcp, library, ...(process.env.DSH_NODE && { dsh }) };
