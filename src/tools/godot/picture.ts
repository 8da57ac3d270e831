import type { Recipe } from '../../driver/recipe.ts';
import type { GodotHost, GodotPlayed } from '../../playtest/godot/host.ts';
import { deliverPicture, type Delivered } from '../runs/picture.ts';
import { planFilm, type PicturePlan } from '../runs/show.ts';
import type { GodotCall } from './call.ts';

/** Names that Godot makes up count on through a process, so they are left out. */
const stateOf = ({ tree }: GodotPlayed) => JSON.stringify(tree.nodes.map((it) => [it.type, it.position, it.text]));

/** A picture, a filmstrip or an animation of a run that has been played. A film covers its last `frames`. */
export async function showRun(
  call: GodotCall,
  host: GodotHost,
  plan: PicturePlan,
  { recipe, played, frames }: { recipe: Recipe; played: GodotPlayed; frames?: number },
): Promise<Delivered & { lines: string[] }> {
  const { filmFor } = await import('../../stage/film.ts');
  const { moments, describes } = plan.still ? {} : planFilm(plan, played.result, frames);
  const film = filmFor({ format: plan.format, monitors: false, moments });
  const at = moments?.map(({ after }) => after) ?? [played.result.totalFrames];
  const drawn = await host.film(recipe, at, (picture) => film.add(picture, []), { signal: call.signal });
  const delivered = await deliverPicture(call.session, call, film.finish(), plan.savePath);
  const doubt =
    stateOf(drawn) === stateOf(played)
      ? undefined
      : 'Note: The picture is of a replay in a window, and that ended in another state. See "guide godot".';
  return {
    ...delivered,
    lines: [describes, delivered.savedAs && `Picture: ${delivered.savedAs}`, doubt].flatMap((line) => line ?? []),
  };
}
