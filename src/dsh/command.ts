// `/game …`, which takes the words of `gandi game …`.
import { game, GAME_ACTIONS } from '../tools/studio/game.ts';
import { answer, answerInBackground } from './answer.ts';
import type { Agent } from './api.ts';
import type { Answer } from './host.ts';
import type { Plugin } from './plugin.ts';

export const GAME_COMMAND = {
  name: 'game',
  description: 'Take a game task to a verified commit',
  hint: [...GAME_ACTIONS.keys()].join(' | '),
};

const OPTION = /(?<=^|\s)--(scope|done|path)[\s=]+(?:"([^"]*)"|'([^']*)'|(\S+))/g;

/** Only an option's value may be quoted, so an apostrophe in a request is just that. */
export function gameInput(line: string) {
  const values = (name: string) => {
    const found = [...line.matchAll(OPTION)].filter((match) => match[1] === name);
    return found.length ? found.map((match) => match[2] ?? match[3] ?? match[4]!) : undefined;
  };
  const [, action, words] = /^(\S*)\s*(.*)$/s.exec(line.replace(OPTION, '').trim())!;
  return {
    action: action || 'help',
    words,
    scope: values('scope'),
    done: values('done'),
    path: values('path')?.at(-1),
  };
}

export async function answerGame(plugin: Plugin, line: string, agent: Agent, signal: AbortSignal): Promise<Answer> {
  const given = gameInput(line);
  const input = { ...given, path: given.path ?? plugin.known(agent)?.game };
  const request = { tool: game, input, agent, signal, textOnly: true };
  const works = GAME_ACTIONS.get(input.action.toLowerCase())?.works;
  if (works) plugin.known(agent)?.session.nextTurn();
  const answered = await (works
    ? answerInBackground(plugin, `/game ${line.trim()}`, request)
    : answer(plugin, request));
  if (!answered.failed) plugin.conversationOf(agent).game = input.path;
  return answered;
}
