// A game with third-party extensions must not run in the person's browser. It plays in the sealed one, and the page shows pictures.
import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { playSource } from '../../playtest/play.ts';
import { hostFor } from '../../tools/extensions/needs.ts';
import { action, base64 } from './action.ts';
import { PLAY, recipeFor } from './recording.ts';

/** The game after these pieces of play, of which all but the last have mostly been played already. */
export const remoteFrame = action(
  { revision: z.string(), seed: PLAY.shape.seed, pieces: z.array(PLAY.omit({ seed: true })) },
  async ({ revision, seed, pieces }, on) => {
    const { snapshot, revision: now } = await on.workspace.load();
    if (pieces.length && now !== revision) throw new GandiError('E_CONFLICT', 'The game has changed. Start it again.');
    const steps = pieces.flatMap((piece, at) =>
      recipeFor({ seed, ...piece }, snapshot).steps.map((step) => ({ ...step, greenFlag: at === 0 })),
    );
    const recipe = { ...recipeFor({ seed, frames: 1, input: [] }, snapshot), as: snapshot.playedIn, steps };
    // A page that leaves must not cancel the run, which would close the browser.
    const { result, picture } = await playSource(hostFor({ session: on.session }, snapshot), snapshot, recipe, {
      picture: { format: 'jpeg', monitors: true },
    });
    return { revision: now, result, picture: `data:image/jpeg;base64,${base64(picture!)}` };
  },
);
