#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { saveCodeCaches } from './base/code-cache.ts';
import { configFolder } from './base/config.ts';
import { launch } from './base/launch.ts';
import { forward } from './cli/forward.ts';
import { findService } from './editor/bridge/address.ts';

const words = process.argv.slice(2);

function runHere(): void {
  process.on('exit', (status) => status !== 1 && saveCodeCaches());
  launch('cli.bundle.js', words.includes('--help') ? '--help' : words[0]);
}

const service = findService(configFolder());
// The list of commands takes every tool's definition to make, so the build makes it.
if (words.join() === '--help') console.log(readFileSync(new URL('help.txt', import.meta.url), 'utf8').trimEnd());
else if (service) void forward(service, words).then((wasSent) => wasSent || runHere());
else runHere();
