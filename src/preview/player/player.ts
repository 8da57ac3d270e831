import { fromBase64 } from '../../editor/page/bytes.ts';
import { newPlayer, type Files, type Player } from '../../runner/browser/scaffolding.ts';
import type { Game } from './messages.ts';

/** What more is used of the player when a person is at it. The names are its own. */
export interface LivePlayer extends Player {
  vm: Player['vm'] & {
    runtime: {
      frameLoop: { stop(): void };
      audioEngine?: { _decodeSound(sound: { md5: string }): Promise<unknown> };
    };
    start(): void;
    setCompilerOptions(options: { warpTimer: boolean }): void;
  };
  renderer: Player['renderer'] & {
    createSVGSkin(svg: string, centre?: number[]): number;
    createBitmapSkin(...given: unknown[]): number;
    destroySkin(id: number): void;
  };
  _monitors: Map<string, { root: HTMLElement; slider?: HTMLInputElement }>;
  ask(question: string): Promise<string>;
  _startDragging(): void;
}

export interface Controls {
  player: LivePlayer;
  go(): void;
  stop(): void;
}

export const livePlayer = () => newPlayer() as LivePlayer;

export const filesOf = ({ files }: Game): Files =>
  new Map([...files].map(([name, { content }]) => [name, async () => fromBase64([content])]));
