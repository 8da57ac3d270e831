// `doctor --live`: the whole editor test, in a tab and a folder of its own.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '../../base/package.ts';
import type { Launched } from '../../editor/devtools/launch.ts';
import { pathOf } from '../../editor/editors.ts';
import type { FastHost } from '../../runner/index.ts';
import { callTool } from '../core/call.ts';
import { Session } from '../core/session.ts';
import type { Call } from '../core/tool.ts';
import type { Examination } from '../discovery/doctor.ts';
import { TOOLS } from '../index.ts';

const EXAMPLE = packageFile('examples', 'catch-the-apples');
const PAGE = 'sprites/Apple/main.js';
const DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><circle cx="10" cy="10" r="10"/></svg>';

function expect(holds: boolean, fault: string): void {
  if (!holds) throw new Error(fault);
}

/** Each examination builds on the one before, so once one has failed only the last is still run. */
export function editorExaminations({ session: outer, signal }: Call): Examination[] {
  const folder = mkdtempSync(join(tmpdir(), 'gandi-doctor-'));
  const session = new Session({
    folder,
    settings: outer.settings,
    host: outer.host('fast') as FastHost,
    caller: 'person',
  });
  const call = async (name: string, input: object = {}) => {
    const reply = await callTool(
      TOOLS.find((tool) => tool.name === name)!,
      input,
      { session, signal },
    );
    const { warnings = [] } = reply.data as { warnings?: { rule: string }[] };
    expect(reply.failure === undefined && warnings.every(({ rule }) => rule !== 'not-kept'), reply.text);
    return reply.text;
  };
  const pageIn = (path?: string) => call('read', { file: PAGE, path });
  let tab: Launched | undefined;

  const steps: Record<string, () => Promise<string>> = {
    async 'editor tab'() {
      tab = await session.editors.launch({ fresh: true });
      await call('open', { path: pathOf(tab.link) });
      return `${tab.state.kind} at ${tab.link.origin}`;
    },
    async 'editor saving'() {
      const { uploads } = await tab!.link.call('state', {});
      expect(uploads?.kind === 'turnedOff', `Saving online could not be turned off: it is "${uploads?.kind}".`);
      return 'saving online is off in our tab';
    },
    async 'editor load'() {
      await call('pack', { path: EXAMPLE, output: 'example.sb3' });
      await call('open', { path: 'example.sb3', editor: true });
      expect((await pageIn()) === (await pageIn('example.sb3')), 'The scripts came back changed.');
      return 'loaded the example and read it back';
    },
    async 'editor scripts'() {
      const [content, began] = [`${await pageIn()}\n\nonFlag(() => {\n  say("doctor");\n});`, performance.now()];
      await call('write', { file: PAGE, content });
      const ms = Math.round(performance.now() - began);
      expect((await pageIn()) === content, 'The new script came back changed.');
      const { scripts, drawn } = await tab!.link.call('workspace', {});
      expect(scripts > 0 && drawn === scripts, `The workspace shows ${drawn} of ${scripts} scripts.`);
      return `a new script took ${ms} ms, and the workspace shows it`;
    },
    async 'editor structure'() {
      await call('turn', { action: 'begin' });
      await call('sprite', { action: 'create', name: 'Dot', svg: DOT });
      await call('costume', { target: 'Basket', name: 'dot', svg: DOT });
      await call('sound', { target: 'Basket', name: 'beep' });
      await call('write', {
        file: 'sprites/Dot/main.js',
        content: 'let n = 1;\nonFlag(() => { showVariable(n); penDown(); });',
      });
      await call('sprite', { action: 'rename', target: 'Basket', name: 'Bowl' });
      await call('place', { target: 'Bowl', x: 40, layer: 'front' });
      const outline = await call('inspect');
      const lost = ['Dot', 'dot', 'beep', 'Bowl', '40'].filter((word) => !outline.includes(word));
      expect(lost.length === 0, `The editor lost: ${lost.join(', ')}.`);
      return 'added a sprite, a costume, a sound, a variable and the pen, and renamed and placed a sprite';
    },
    async 'editor undo'() {
      await call('undo');
      expect(!/Dot|Bowl|beep/.test(await call('inspect')), 'Some of the turn is still there.');
      return 'took all that back';
    },
    async 'editor check'() {
      await call('verify', { path: 'example.sb3', live: true });
      expect((await pageIn()).includes('doctor'), 'The earlier project did not come back.');
      return 'tried another project and put the earlier one back';
    },
    async 'editor save'() {
      await call('save', { path: 'saved.sb3' });
      await call('verify', { path: 'saved.sb3' });
      expect(
        (await call('run', { path: 'saved.sb3', screenshot: false })).includes('doctor'),
        'The new script did not run.',
      );
      return 'the saved file passes check and plays';
    },
  };
  const tidy = async () => {
    try {
      return tab ? await tab.close().then(() => 'closed our tab') : 'no tab to close';
    } finally {
      await session.close();
      rmSync(folder, { recursive: true, force: true });
    }
  };
  return [
    ...Object.entries(steps).map(([name, run], at) => ({ name, run, needs: Object.keys(steps)[at - 1] })),
    { name: 'editor close', run: tidy },
  ];
}
