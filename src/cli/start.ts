import { isGodotFolder } from '../engines/godot/folder.ts';
import { FastHost } from '../runner/index.ts';
import { ownTerminal } from './own-terminal.ts';

const words = process.argv.slice(2);
const host = new FastHost();
// The VM loads on another core while this thread loads the tools and reads the project.
if (
  ['run', 'assert', 'test', 'view', 'observe', 'compare', 'trace', 'explore', 'mcp'].includes(words[0] ?? '') &&
  !words.includes('--help') &&
  (words[0] === 'mcp' || !['.', ...words].some(isGodotFolder))
)
  host.warmUp();
void import('./main.ts').then(async ({ main }) => (process.exitCode = await main(words, host, ownTerminal())));
