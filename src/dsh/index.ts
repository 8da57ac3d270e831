// gandi-studio/dsh: the plugin for DeepSeek Harness. It imports nothing of DSH's.
import { z } from 'zod';
import { INSTRUCTIONS } from '../tools/core/listing.ts';
import { guideText, SKILL } from '../tools/discovery/guide.ts';
import type { Context } from './api.ts';
import { answerGame, GAME_COMMAND } from './command.ts';
import { checked, sheetOf, type Given, type Switches } from './config.ts';
import { attachHooks } from './hooks.ts';
import { Dsh, isSubagent } from './host.ts';
import { Plugin } from './plugin.ts';
import { hostTools } from './tools.ts';
import { SETTINGS_NAME } from './web/sheet.ts';

export const name = 'gandi-studio';

export const Config = z.unknown().transform((config, { issues }) => {
  try {
    return checked(config);
  } catch (error) {
    issues.push({ code: 'custom', message: (error as Error).message, input: config });
    return z.NEVER;
  }
});

const STUDIO_INSTRUCTIONS =
  'To change a game that is in git, call game_studio_route with a goal first, make the change, and then commit it with game_studio_gate.';

const skill = () => ({ ...SKILL, content: guideText('start') });

/** Another installed copy has other modules, so the mark is on the process. */
const LOADED = Symbol.for('gandi-studio/dsh');

export function apply(context: Context, config: Given): void {
  const dsh = new Dsh(context);
  if (LOADED in globalThis) {
    return dsh.warn('The plugin is loaded twice, so this copy and its config are ignored. Remove one of its rows.');
  }
  const plugin = new Plugin(dsh, config);
  Reflect.set(globalThis, LOADED, true);
  dsh.onUnload(() => {
    Reflect.deleteProperty(globalThis, LOADED);
    return plugin.close();
  });
  const when =
    (...names: (keyof Switches)[]) =>
    () =>
      names.every((name) => plugin.switches[name]);

  dsh.offerSettings(SETTINGS_NAME, config, sheetOf, ({ given }) => (plugin.given = given));
  dsh.offerTools(when('enableScratch'), () => hostTools(plugin, { studio: false }));
  dsh.offerSkill(when('enableScratch', 'registerSkill'), skill);
  dsh.offerPrompt(when('enableScratch', 'enableSystemPrompt'), 'gandi', INSTRUCTIONS);
  dsh.offerTools(when('enableStudio'), () => hostTools(plugin, { studio: true }));
  dsh.offerCommand(when('enableStudio'), GAME_COMMAND, (...given) => answerGame(plugin, ...given));
  dsh.offerPrompt(when('enableStudio', 'enableSystemPrompt'), 'game-studio', STUDIO_INSTRUCTIONS);
  attachHooks(plugin);
  dsh.onMoment((moment, agent) => {
    if (isSubagent(agent)) return;
    if (moment === 'turn') plugin.known(agent)?.session.nextTurn();
    if (moment === 'end') void plugin.work(agent, () => plugin.forget(agent));
  });
}
