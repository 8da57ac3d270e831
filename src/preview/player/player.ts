import { newPlayer, type Player } from '../../runner/browser/scaffolding.ts';

/** What more is used of the player when a person is at it. The names are its own. */
export interface LivePlayer extends Player {
  vm: Player['vm'] & { start(): void; setCompilerOptions(options: { warpTimer: boolean }): void };
  ask(question: string): Promise<string>;
  _startDragging(): void;
}

export interface Controls {
  player: LivePlayer;
  go(): void;
  stop(): void;
}

export const livePlayer = () => newPlayer() as LivePlayer;
