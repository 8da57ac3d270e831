import { GandiError } from '../../base/errors.ts';
import { addMedia } from '../../project/edits/media.ts';
import { freeName, namesOf } from '../../project/edits/names.ts';
import { effectSound } from '../../project/media/effects.ts';
import { musicSound } from '../../project/media/music.ts';
import { sniff } from '../../project/media/sniff.ts';
import { soundInfo } from '../../project/media/sound.ts';
import { synthesise } from '../../project/media/tone.ts';
import type { Session } from '../core/session.ts';
import { quote, rounded } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import { editStructure, givenIn, takesOnly } from './edit.ts';
import { renameOrDelete, sourceOf, type Source } from './media.ts';
import type { SoundInput } from './tools.ts';

const SOURCES = ['base64', 'file'];
/** Chromium decodes nothing slower. */
const LEAST_RATE = 3000;
const RANGES = {
  frequency: [20, 20_000],
  sweepTo: [20, 20_000],
  seconds: [0.01, 60],
  volume: [0, 1],
  tempo: [20, 1000],
} as const;

function recording(session: Session, input: SoundInput): Source {
  takesOnly(input, 'adding a recording', ['target', 'name', 'replace', ...SOURCES, 'dataFormat']);
  return sourceOf(session, input, SOURCES);
}

function synthesised(input: SoundInput): Source {
  const { effect, seed, music, tempo, volume } = input;
  const [what, options] = effect
    ? ['an effect', ['effect', 'seed']]
    : music
      ? ['music', ['music', 'tempo']]
      : ['a tone', ['waveform', 'frequency', 'sweepTo', 'seconds']];
  takesOnly(input, `adding ${what}`, ['target', 'name', 'replace', ...options, 'volume']);
  for (const [option, [least, most]] of Object.entries(RANGES)) {
    const value = input[option as keyof typeof RANGES] ?? least;
    if (value < least || value > most)
      throw new GandiError('E_USAGE', `"${option}" is ${value}. Choose from ${least} to ${most}.`);
  }
  if (effect) return { bytes: effectSound(effect, seed, volume), label: 'The effect', name: effect };
  if (music) return { bytes: musicSound(music, tempo, volume), label: 'The music', name: 'music' };
  return { bytes: synthesise(input), label: 'The tone' };
}

export async function editSound(session: Session, input: SoundInput): Promise<Reply> {
  if (input.action && input.action !== 'add') return renameOrDelete(session, 'sound', input);
  const {
    bytes,
    label,
    name: fileName,
  } = givenIn(input, SOURCES).length ? recording(session, input) : synthesised(input);
  const details = soundInfo(bytes);
  if ((details?.rate ?? 0) < LEAST_RATE && sniff(bytes) === 'wav')
    throw new GandiError(
      'E_USAGE',
      `${label} is a WAV that Scratch cannot play: it is damaged or compressed, or has 64-bit samples or a rate under ${LEAST_RATE} Hz. Save it as a 16-bit PCM WAV or as an MP3.`,
    );
  if (!details)
    throw new GandiError('E_USAGE', `${label} is no WAV or MP3 sound that Scratch can play. Give one of those.`);
  const seconds = rounded(details.sampleCount / details.rate);
  return editStructure(session, input, 'add sound', (project, target) => {
    const owner = target();
    const name = input.name ?? fileName ?? freeName('sound1', namesOf(owner.sounds));
    return {
      project: addMedia(project, owner, 'sound', [{ name, bytes, dataFormat: sniff(bytes)!, details }], input.replace),
      summary: `Added the sound ${quote(name)} (${seconds} s) to ${owner.name}.`,
      data: { target: owner.name, name, seconds },
    };
  });
}
