import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sniff } from '../../../src/project/media/sniff.ts';
import { soundInfo } from '../../../src/project/media/sound.ts';

function chunk(name: string, body: Buffer): Buffer {
  const size = Buffer.alloc(4);
  size.writeUInt32LE(body.length);
  return Buffer.concat([Buffer.from(name), size, body, Buffer.alloc(body.length % 2)]);
}

function wav({ encoding = 1, channels = 1, blockSize = 2, dataSize = 200 }): Buffer {
  const format = Buffer.alloc(16);
  format.writeUInt16LE(encoding, 0);
  format.writeUInt16LE(channels, 2);
  format.writeUInt32LE(22050, 4);
  format.writeUInt16LE(blockSize, 12);
  const chunks = [chunk('LIST', Buffer.from('odd')), chunk('fmt ', format), chunk('data', Buffer.alloc(dataSize))];
  return chunk('RIFF', Buffer.concat([Buffer.from('WAVE'), ...chunks]));
}

const frame = (header: string, size: number) => Buffer.concat([Buffer.from(header, 'hex')], size);
/** MPEG 1 at 44,100 Hz has 1,152 samples a frame: 417 bytes at 128 kbit/s and 208 at 64. */
const [fast, slow] = [frame('fffb9000', 417), frame('fffb5000', 208)];
const mp3 = Buffer.concat([fast, slow, fast, slow]);

it('tells sounds apart by their bytes', () => {
  const files = [wav({}), mp3, Buffer.from('RIFF....WEBP'), Buffer.concat([fast], 2000)];
  expect(files.map(sniff)).toEqual(['wav', 'mp3', undefined, undefined]);
});

it('counts the samples of one channel of a WAV', () => {
  expect(soundInfo(wav({}))).toEqual({ rate: 22050, sampleCount: 100 });
  expect(soundInfo(wav({ channels: 2, blockSize: 4 }))?.sampleCount).toBe(50);
});

it('counts what is left of a WAV that is cut off', () => {
  expect(soundInfo(wav({}).subarray(0, -20))?.sampleCount).toBe(90);
});

it('counts ADPCM as Scratch does', () => {
  expect(soundInfo(wav({ encoding: 0x11, blockSize: 512, dataSize: 1024 }))?.sampleCount).toBe(2033);
});

it('gives nothing for an encoding that editors cannot play', () => {
  expect(soundInfo(wav({ encoding: 2 }))).toBeUndefined();
});

it('counts every frame of an MP3 whose bit rate varies', () => {
  expect(soundInfo(mp3)).toEqual({ rate: 44100, sampleCount: 4608 });
});

it('counts the shorter frames of MPEG 2', () => {
  expect(soundInfo(Buffer.concat(Array(3).fill(frame('fff380c0', 208))))).toEqual({ rate: 22050, sampleCount: 1728 });
});

it('skips tags, even one that holds what looks like audio, and damage between frames', () => {
  const tag = Buffer.concat([Buffer.from('ID3\x04\0\0\0\0\x10\0'), mp3], 10 + 2048);
  expect(soundInfo(Buffer.concat([tag, mp3, Buffer.from('damage'), mp3, Buffer.from('TAG')]))?.sampleCount).toBe(9216);
});

it("leaves out the encoder's own frame and the silence that it added", () => {
  const note = Buffer.from(fast);
  note.write('Info\0\0\0\x0f', 36);
  note.write('LAME', 156);
  note.write('2403e8', 177, 'hex'); // 576 samples before the sound and 1,000 after it
  expect(soundInfo(Buffer.concat([note, mp3]))?.sampleCount).toBe(3032);
});

it('gives a whole count or nothing for a damaged file', () => {
  const damaged = fc.tuple(fc.constantFrom(wav({}), mp3), fc.nat(60), fc.nat(255), fc.nat(1300));
  const survives = fc.property(damaged, ([file, at, byte, length]) => {
    const info = soundInfo(
      Buffer.from(file)
        .fill(byte, at, at + 1)
        .subarray(0, length),
    );
    return !info || (info.rate > 0 && info.sampleCount >= 0 && Number.isInteger(info.sampleCount));
  });
  expect(fc.check(survives, { seed: 1, numRuns: 500 }).counterexample).toBeNull();
});
