// A process of its own, beside each program that we run. Nothing is ever written to its standard input, which
// ends when our process does, however that died. It then kills the program with all that it started.
import treeKill from 'tree-kill';

// Whoever kills every process named node must not get this one.
process.title = 'gandi-guard';
process.stdin.on('close', () => treeKill(Number(process.argv[2]), 'SIGKILL', () => {})).resume();
