import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { Worker } from 'node:worker_threads';
import { createCanvas } from '@napi-rs/canvas';
import { GandiError } from '../../src/base/errors.ts';
import { FastHost } from '../../src/runner/index.ts';
import { runInNewProcess } from './process.ts';
import * as b from './projects.ts';
import { block, game, onFlag, recipe, say, start } from './projects.ts';

const host = new FastHost();
afterAll(() => host.close());

const hello = game([onFlag(say('Hello'))]);
const stuck = (...body: b.Block[]) =>
  game([
    onFlag(b.forever(b.changeX(1))),
    onFlag(b.wait(0.09), b.call('spin')),
    b.defineWithoutRefresh('spin', ...body),
  ]);
const endless = stuck(b.forever(b.change('n', 1)));
const inSpin = { phase: 'play', frame: 3, target: 'Box', topBlockId: 'script1' };

// Whatever went wrong, the next call works.
afterEach(async () => {
  expect((await host.play(hello, recipe(start(1)))).result.said).toEqual(['Hello']);
});

describe('a run that does not end', () => {
  test('is stopped by default, and its script is named', async () => {
    await expect(host.play(endless, recipe(start(10)))).rejects.toMatchObject({
      code: 'E_RUNNER_TIMEOUT',
      message: expect.stringContaining('frame 3, in a script of "Box"'),
      details: inSpin,
    });
  });

  test('is stopped at a given deadline even while frames go by', async () => {
    const long = host.play(game([onFlag(b.forever(b.changeX(1)))]), recipe(start(1e9)), { deadlineMs: 300 });
    await expect(long).rejects.toMatchObject({ code: 'E_RUNNER_TIMEOUT', message: expect.stringContaining('0.3 s') });
  });

  test('can be cancelled while it plays or while it waits its turn', async () => {
    const [playing, waiting] = [new AbortController(), new AbortController()];
    const first = host.play(endless, recipe(start(10)), { signal: playing.signal });
    const second = host.play(hello, recipe(start(1)), { signal: waiting.signal });
    waiting.abort();
    await expect(second).rejects.toMatchObject({ code: 'E_CANCELLED' });
    playing.abort();
    await expect(first).rejects.toMatchObject({ code: 'E_CANCELLED' });
  });

  test('can be cancelled in the middle of a frame that never ends', async () => {
    const call = host.play(endless, recipe(start(10)), { signal: AbortSignal.timeout(300) });
    await expect(call).rejects.toMatchObject({ code: 'E_CANCELLED' });
  });

  test('is cancelled by closing the host, along with the calls behind it', async () => {
    const calls = Promise.allSettled([endless, hello].map((project) => host.play(project, recipe(start(10)))));
    await new Promise(setImmediate);
    await host.close();
    expect(await calls).toMatchObject([{ reason: { code: 'E_CANCELLED' } }, { reason: { code: 'E_CANCELLED' } }]);
  });
});

describe('a run that breaks', () => {
  test('names the script that recurses for ever', async () => {
    await expect(host.play(stuck(b.call('spin')), recipe(start(10)))).rejects.toMatchObject({
      code: 'E_RUNNER_FAILED',
      details: inSpin,
    });
  });

  test('names the script that fills a list for ever, and the process lives', async () => {
    await expect(
      host.play(stuck(b.forever(b.add('items', 1))), { ...recipe(start(10)), as: 'turbowarp' }),
    ).rejects.toMatchObject({
      code: 'E_RUNNER_FAILED',
      message: expect.stringContaining('the list "items" grew past 10 million items'),
      details: inSpin,
    });
  });

  test('reports a worker that dies', async () => {
    const posted = vi.spyOn(Worker.prototype, 'postMessage');
    const call = host.play(endless, recipe(start(10)));
    await vi.waitUntil(() => posted.mock.contexts.length);
    void (posted.mock.contexts[0] as Worker).terminate();
    posted.mockRestore();
    await expect(call).rejects.toMatchObject({ code: 'E_RUNNER_FAILED' });
  });

  test('passes on the reason why a file cannot be read', async () => {
    const { json, assets } = game([onFlag(b.sound('sound_playuntildone', 'beep'))]);
    const damaged = () => {
      throw new GandiError('E_BAD_PROJECT', 'The zip is damaged.');
    };
    const call = host.play({ json, assets: new Map([...assets, ['beep.wav', damaged]]) }, recipe(start(1)));
    await expect(call).rejects.toMatchObject({ code: 'E_BAD_PROJECT', message: 'The zip is damaged.' });
  });
});

test('calls made together each get their own result', async () => {
  const calls = ['a', 'b', 'c'].map((word) => host.play(game([onFlag(say(word))]), recipe(start(1))));
  expect((await Promise.all(calls)).map(({ result }) => result.said)).toEqual([['a'], ['b'], ['c']]);
});

describe('what the VM cannot play', () => {
  const play = (...scripts: b.Block[][]) => host.play(game(scripts), recipe(start(1)));

  test('a third-party extension is refused by name', async () => {
    await expect(play(onFlag(block('lidar_scan')))).rejects.toMatchObject({
      code: 'E_UNSUPPORTED',
      message: expect.stringContaining('"lidar"'),
    });
  });

  test('an unknown block is refused by name, however deep', async () => {
    await expect(play(onFlag(b.forever(say(block('operator_power', { A: 2, B: 3 })))))).rejects.toMatchObject({
      code: 'E_UNSUPPORTED',
      details: { opcode: 'operator_power', target: 'Box', topBlockId: 'script0' },
    });
  });

  test('an unknown hat is refused', async () => {
    await expect(play([block('event_whenshaken'), say('Hi')])).rejects.toMatchObject({ code: 'E_UNSUPPORTED' });
  });

  test('a sprite with no costume is named', async () => {
    await expect(host.play(game([], { sprite: { costumes: [] } }), recipe())).rejects.toMatchObject({
      code: 'E_BAD_PROJECT',
      message: expect.stringContaining('"Box" has no costume'),
    });
  });

  test('an unknown block that lies loose does no harm', async () => {
    expect((await play([block('operator_power')], onFlag(say('Hi')))).result.said).toEqual(['Hi']);
  });
});

describe('what needs the outside world', () => {
  test('Translate gives its text back, and the result says why', async () => {
    const translated = block('translate_getTranslate', { WORDS: 'cat', LANGUAGE: 'fr' });
    const { result } = await host.play(game([onFlag(say(translated))]), recipe(start(310)));
    expect(result).toMatchObject({ said: ['cat'], notes: [{ kind: 'offline' }] });
  });

  test('a micro:bit is unplugged, and the result says so', async () => {
    const pressed = block('microbit_isButtonPressed', { BTN: 'A' });
    const { result } = await host.play(game([onFlag(say(pressed))]), recipe(start(1)));
    expect(result).toMatchObject({ said: ['false'], notes: [{ kind: 'unplugged' }] });
  });

  test('a note takes its beats without any samples', async () => {
    const note = block('music_playNoteForBeats', { NOTE: 60, BEATS: 0.5 });
    const { result } = await host.play(game([onFlag(note, say(block('sensing_timer')))]), recipe(start(20)));
    expect(result.said).toEqual(['0.528']);
  });

  test('a costume with no file gets a stand-in and a note', async () => {
    const { json, assets } = game([onFlag(say('Hi'))]);
    const project = { json, assets: new Map([...assets].filter(([name]) => name !== 'square.svg')) };
    const { result } = await host.play(project, recipe(start(1)));
    expect(result).toMatchObject({ said: ['Hi'], notes: [{ kind: 'missing-costume' }] });
  });
});

test('a cancelled run that has drawn a large bitmap writes nothing to the terminal', () => {
  const printed = runInNewProcess(`
    import { block, forever, onFlag, sound } from './projects.ts';
    const { json, assets } = game([
      onFlag(block('motion_ifonedgebounce'), sound('sound_playuntildone', 'beep'), forever(block('motion_ifonedgebounce'))),
    ]);
    const cancel = new AbortController();
    // The worker asks for the sound once it has drawn the costume.
    const beep = () => (setTimeout(() => cancel.abort(), 20), assets.get('beep.wav')());
    const large = Buffer.from('${createCanvas(960, 720).encodeSync('png').toString('base64')}', 'base64');
    Object.assign(json.targets[1].costumes[0], { md5ext: 'large.png', dataFormat: 'png', bitmapResolution: 2 });
    const files = new Map([...assets, ['large.png', () => large], ['beep.wav', beep]]);
    const host = new FastHost();
    const call = host.play({ json, assets: files }, recipe(start(1e9)), { signal: cancel.signal });
    console.log(await call.catch(({ code }) => code));
    await host.close();`);
  expect(printed).toEqual({ stdout: 'E_CANCELLED\n', stderr: '' });
});
