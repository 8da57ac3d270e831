// `/game …`, which takes the words of `gandi game …`.
import { GandiError } from '../base/errors.ts';
import { game, GAME_ACTIONS } from '../tools/studio/game.ts';
import { answer, answerInBackground, failedAnswer } from './answer.ts';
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
  const rest = line.replace(OPTION, '').trim();
  // A mistyped --scope must not become part of the request, and leave the task free to change any file.
  const stray = /(?<=^|\s)--[a-z][\w-]*/i.exec(rest)?.[0];
  if (stray)
    throw new GandiError(
      'E_USAGE',
      `${stray} is no option, or has no value. There are --scope, --done and --path. As a word of the request, put it in quotes.`,
    );
  const [, action, words] = /^(\S*)\s*(.*)$/s.exec(rest)!;
  return {
    action: action || 'help',
    words,
    scope: values('scope'),
    done: values('done'),
    path: values('path')?.at(-1),
  };
}

export async function answerGame(plugin: Plugin, line: string, agent: Agent, signal: AbortSignal): Promise<Answer> {
  let given;
  try {
    given = gameInput(line);
  } catch (error) {
    return failedAnswer(plugin, error);
  }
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
