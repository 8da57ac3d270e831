import { existsSync } from 'node:fs';
import { GandiError } from '../../../base/errors.ts';
import type { PlayInput, Problem } from '../../../engines/engine.ts';
import { textOf } from '../../../engines/files.ts';
import { count, errorsOfRun, type Findings } from '../../../engines/job.ts';
import { framesFor, momentsOf } from '../play.ts';
import { errorsIn, fileOf, warningsIn } from '../../../engines/godot/log.ts';
import { told, type Session } from '../../../engines/godot/session.ts';

const BUILT_IN_ACTIONS = ['ui_accept', 'ui_right', 'ui_up', 'ui_left', 'ui_down'];
const LEAVES_THE_GAME = /quit|exit|pause|cancel|escape|menu|screen/i;
const TURN = { frames: 30, held: 20 };

export const mainSceneOf = (root: string): string | undefined =>
  /^run\/main_scene\s*=\s*"(.+)"/m.exec(textOf(root, 'project.godot'))?.[1];

/** Holds each of the game's actions in turn. */
function inputOfOurOwn(root: string, frames: number): PlayInput[] {
  const section = /^\[input\]([^]*?)(?=^\[\w+\]|(?![^]))/m.exec(textOf(root, 'project.godot'))?.[1] ?? '';
  const own = [...section.matchAll(/^"?([^"=\n]+)"?\s*=\s*\{/gm)]
    .map(([, name]) => name!.trim())
    .filter((name) => !name.startsWith('ui_') && !LEAVES_THE_GAME.test(name));
  const actions = own.length ? own : BUILT_IN_ACTIONS;
  return Array.from({ length: Math.floor(frames / TURN.frames) - 1 }, (_, turn) => {
    const [frame, action] = [(turn + 1) * TURN.frames, actions[turn % actions.length]];
    return [
      { frame, action, isDown: true },
      { frame: frame + TURN.held, action, isDown: false },
    ];
  }).flat();
}

/** Godot takes any letter case, but calls `right arrow` and `ArrowRight` just `Right`. */
const keyName = (key: string) => (key === ' ' ? 'Space' : key.replace(/ ?arrow/i, ''));

function scheduled(input: PlayInput[], frames: number): PlayInput[] {
  const events = input.map(({ frame, key, action, isDown = true }, at) => {
    const refuse = (cause: string) => new GandiError('E_INPUT', `Input event ${at + 1} ${cause}`);
    if ((key === undefined) === (action === undefined)) throw refuse('needs a key or an action. Give one of them.');
    if (frame > frames || (frame === frames && isDown))
      throw refuse(`is at frame ${frame}, but the last frame is ${frames - 1}. Play more frames.`);
    return { frame, key: key && keyName(key), action, isDown };
  });
  return events.sort((one, other) => one.frame - other.frame);
}

export async function play(session: Session, options: { frames?: number; input?: PlayInput[] }): Promise<Findings> {
  const { job, godot } = session;
  const frames = framesFor(options);
  const input = scheduled(options.input ?? inputOfOurOwn(job.root, frames), frames);
  const files = momentsOf(frames).map((moment) => [moment, job.file(`frame-${moment}.png`)] as const);
  const task = { kind: 'play', frames, input } as const;
  // Godot 3's default renderer is slow in software, and some displays lack it.
  const launcher = godot.drawing && [...godot.drawing, ...(godot.major === 3 ? ['--video-driver', 'GLES2'] : [])];
  const drawn = launcher && (await session.drive({ ...task, pictures: Object.fromEntries(files) }, launcher));
  const hasDrawn = drawn && (told(drawn, 'ready') || drawn.hang.length > 0);
  const heard = hasDrawn ? drawn : await session.drive({ ...task, pictures: {} });

  const unknown = told(heard, 'unknown');
  if (unknown) {
    const advice = "Give an action of the project's input map, or a key such as Space, Right or A.";
    throw new GandiError('E_INPUT', `Godot knows no ${unknown.text}. ${advice}`);
  }
  const broken = told(heard, 'broken');
  const unloaded = broken ? [{ file: fileOf(broken.text), message: 'The main scene cannot be loaded.' }] : [];
  const errors = errorsOfRun(heard, [...errorsIn(heard.parts), ...unloaded]);
  const warnings: Problem[] = warningsIn(heard.parts);
  const played = told(heard, 'done') ? frames : Number(told(heard, 'frames')?.text ?? 0);
  // Input may well choose Quit. A game that quits with none has failed to start.
  if (played < frames && errors.length === 0)
    (input.some(({ frame }) => frame < played) ? warnings : errors).push({
      message: `The game quit after ${count(played, 'frame')}.`,
    });
  const pictures = files.map(([, file]) => file).filter((file) => existsSync(file));
  const blind = hasDrawn ? '' : ' There is no picture: that takes a Godot that draws, and a display or xvfb-run.';
  const summary = errors.length
    ? 'The game had errors while it played.'
    : `Played ${count(played, 'frame')} with ${count(input.length, 'input event')}.`;
  return { summary: summary + blind, errors, warnings, pictures };
}
