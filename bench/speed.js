import { command, jsonFile, runOnSource, withServer } from './doors.js';
import { FRAMES, playerInput } from './job.js';

const input = playerInput(FRAMES);
/** With no stage, a loop that waits to touch something may never end. */
const BARE_VM_LIMIT_MS = 60_000;

function cold(path, runner) {
  const job = ['--frames', FRAMES, '--input', jsonFile(input), '--screenshot', 'stage.png', '--json'];
  return command('run', path, '--runner', runner, ...job);
}

/** The second run has another seed, so nothing of the first one's outcome can serve it. */
async function warm(path, runner) {
  let ms;
  await withServer(async (call) => {
    for (const seed of [2, 3])
      ms = await call('gandi_run', { path, runner, frames: FRAMES, seed, input, screenshot: true });
  });
  return ms;
}

function bareVm(path) {
  const archive = `${path}.bare.sb3`;
  command('pack', path, archive);
  return Number(runOnSource('bare-vm.js', [archive], BARE_VM_LIMIT_MS));
}

export const speed = {
  title: `Load, play ${FRAMES} frames with input and take a picture`,
  /** The first run after a build fills the code cache. */
  prepare: (path) => cold(path, 'fast'),
  measures: [
    (path) => {
      const { ms, peakMb } = cold(path, 'fast');
      return { 'cold ms': ms, 'peak MB': peakMb };
    },
    (path) => ({ 'browser cold ms': cold(path, 'browser').ms }),
    async (path) => ({ 'warm ms': await warm(path, 'fast') }),
    async (path) => ({ 'browser warm ms': await warm(path, 'browser') }),
    (path) => ({ 'VM alone ms': bareVm(path) }),
  ],
};
