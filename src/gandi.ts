#!/usr/bin/env node
import { saveCodeCaches } from './base/code-cache.ts';
import { launch } from './base/launch.ts';

const words = process.argv.slice(2);
process.on('exit', (status) => status !== 1 && saveCodeCaches());
launch('cli.bundle.js', words.includes('--help') ? '--help' : words[0]);
