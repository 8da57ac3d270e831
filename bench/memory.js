import { command, jsonFile, withServer } from './doors.js';
import { playerInput } from './job.js';

const FRAMES_A_MINUTE = 1800;
const SHORT_RUN = 60;

const longRun = (minutes) => (path) => {
  const frames = minutes * FRAMES_A_MINUTE;
  const job = ['--frames', frames, '--input', jsonFile(playerInput(frames)), '--screenshot', 'stage.png'];
  return { [`${minutes}-minute run`]: command('run', path, ...job).peakMb };
};

const manyRuns = (runs) => async (path) => {
  const job = { path, frames: SHORT_RUN, input: playerInput(SHORT_RUN), screenshot: true };
  const { peakMb } = await withServer(async (call) => {
    for (let seed = 0; seed < runs; seed++) await call('gandi_run', { ...job, seed });
  });
  return { [`server, ${runs} runs`]: peakMb };
};

export const memory = {
  title: 'Peak memory in MB',
  measures: [longRun(1), longRun(10), manyRuns(100), manyRuns(600)],
};
