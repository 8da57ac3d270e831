import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { remembered } from '../../base/lazy.ts';
import { blockByOpcode } from '../../blocks/index.ts';
import type { Project } from '../../project/model.ts';
import { projectPath } from '../core/options.ts';
import { lines, plural } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { loadPlayable, newRun, pausedRun, play } from './current.ts';
import { runInput } from './run.ts';
import { pictureOptions, planPicture, showPicture } from './show.ts';

/** Drawing runs no code, so no block or extension has to be one that the runner knows. */
const withoutCode = remembered(({ json, assets }: Project): Project => {
  const targets = json.targets.map((target) => ({ ...target, blocks: {} }));
  const monitors = json.monitors.filter(({ opcode }) => blockByOpcode(opcode));
  return { json: { ...json, targets, monitors, extensions: [] }, assets };
});

export const screenshot = defineTool({
  name: 'screenshot',
  description: 'A picture of the stage: the paused run, or else the project as saved.',
  input: z.strictObject({
    path: projectPath,
    savePath: z.string().optional().describe('.png, .jpg or .gif file to save it in'),
    saved: z.boolean().default(false).describe('the project as saved, even if a run is paused'),
    ...pictureOptions,
    scene: runInput.shape.scene,
    filmstrip: pictureOptions.filmstrip.meta({ cliOnly: true }),
  }),
  effect: 'run',
  command: {
    name: 'view',
    positionals: ['path'],
    flags: { output: { option: 'savePath', description: 'the same as --save-path' } },
    example: 'gandi view game.sb3 --output stage.png',
  },
  async handle({ path, savePath, saved, ...wishes }, call) {
    const plan = planPicture(call.session, wishes, savePath);
    if (saved && !plan.still)
      throw new GandiError('E_USAGE', 'A filmstrip or a .gif shows a run, not the project as saved. Leave saved out.');
    const playable = await loadPlayable(call.session, path);
    const paused = !plan.still || (!saved && playable.last?.revision === playable.revision);
    const run = paused ? pausedRun(playable) : newRun({ runner: 'fast' }, playable.snapshot);
    const played = paused
      ? await play(call, playable, run, { picture: plan.still })
      : await call.session
          .host(run.runner)
          .play(withoutCode(playable.snapshot.project), run.recipe, { picture: plan.still, signal: call.signal });
    const { totalFrames } = played.result;
    const shown = await showPicture(call, plan, { playable, run, played, frames: totalFrames });
    const [width, height] = played.result.stageSize;
    const moment = paused
      ? `${plan.still ? 'after' : 'through'} ${plural(totalFrames, 'frame')} of the last run${run.recipe.stubs ? `, with ${run.recipe.stubs.join(', ')} stubbed` : ''}`
      : 'as saved, before the green flag';
    const describes = `The ${width}×${height} stage ${moment}: backdrop, pen, sprites and bubbles, ${wishes.monitors ? 'with' : 'without'} monitors.`;
    return {
      data: { describes, width, height, screenshot: shown.savedAs },
      text: lines(describes, shown.lines),
      picture: shown.picture,
      aside: shown.aside,
    };
  },
});
