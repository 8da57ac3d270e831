import { z } from 'zod';
import { projectPath } from '../core/options.ts';
import { lines, plural } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { loadPlayable, newRun, play } from './current.ts';
import { deliverPicture, monitorsOption, pictureFormat } from './picture.ts';

export const screenshot = defineTool({
  name: 'screenshot',
  description: 'A picture of the stage: the paused run, or else the project as saved.',
  input: z.strictObject({
    path: projectPath,
    savePath: z.string().optional().describe('.png or .jpg file to save it in'),
    saved: z.boolean().default(false).describe('the project as saved, even if a run is paused'),
    monitors: monitorsOption,
  }),
  effect: 'run',
  command: {
    name: 'view',
    positionals: ['path'],
    flags: { output: { option: 'savePath', description: 'the same as --save-path' } },
    example: 'gandi view game.sb3 --output stage.png',
  },
  async handle({ path, savePath, saved, monitors }, call) {
    const format = pictureFormat(call.session, savePath);
    const playable = await loadPlayable(call.session, path);
    const paused = !saved && playable.last?.revision === playable.revision ? playable.last : undefined;
    const played = await play(call, playable, paused ?? newRun({}), { picture: { format, monitors } });
    const { picture, savedAs } = deliverPicture(call.session, playable.workspace, played.picture!, savePath);
    const [width, height] = played.result.stageSize;
    const moment = paused
      ? `after ${plural(played.result.totalFrames, 'frame')} of the last run`
      : 'as saved, before the green flag';
    const describes = `The ${width}×${height} stage ${moment}: backdrop, pen, sprites and bubbles, ${monitors ? 'with' : 'without'} monitors.`;
    return {
      data: { describes, width, height, screenshot: savedAs },
      text: lines(describes, savedAs && `Picture: ${savedAs}`),
      picture,
    };
  },
});
