// One Godot that runs game.gd. Commands and answers go over a local socket, and the engine's errors come on stderr.
import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { GandiError } from '../../../base/errors.ts';
import { guardOver, killTree } from '../../kill.ts';
import { hasOwnDisplay } from '../locate.ts';
import { readLog, type Logged } from '../log.ts';
import { emptyFolder } from '../saves.ts';
import { DRIVER_FOLDER, homeIn, OWN_FOLDER } from '../session.ts';
import type { PlayedCopy } from './copy.ts';

export interface Limits {
  signal?: AbortSignal;
  /** A reading of `performance.now()`. With one, a single frame may take any time. */
  deadline?: number;
}

/** What the engine logged, and after how many frames. */
export type Entry = Logged & { frame: number };

const LONGEST_MS = { frame: 20_000, other: 180_000, ending: 3000 };
/** A guard is a process of its own, and most runs are over before one is worth starting. */
const UNGUARDED_MS = 1500;
const MOST = { entries: 1000, letters: 100_000 };
const FAULT_OF_OURS = /^\s+at: .*\/\.gandi\/(game|restart|devices|screen)\.gd:/;

function onLines(stream: Readable, take: (line: string) => void): void {
  let rest = '';
  stream.setEncoding('utf8').on('data', (text: string) => {
    const lines = text.split('\n');
    lines[0] = rest + lines[0]!;
    rest = lines.pop()!;
    for (const line of lines) take(line.trimEnd());
  });
}

export class Link {
  /** Since the caller last emptied it. */
  entries: Entry[] = [];
  printed: string[] = [];
  /** Of this game, which may not be the process's first. */
  frame = 0;
  private socket?: Socket;
  private userFolder = '';
  private failure?: GandiError;
  private unread: string[] = [];
  private lastWords = '';
  private heardAt = 0;
  private waiting?: { kind: string; parts: number; answer?: string; settle(): void };
  private readonly exited: Promise<unknown>;

  private constructor(
    private readonly child: ChildProcessByStdio<null, Readable, Readable>,
    private readonly home: string,
  ) {
    let guard: ReturnType<typeof guardOver> | undefined;
    const timer = setTimeout(() => (guard = guardOver(child.pid!).on('error', () => {})), UNGUARDED_MS);
    this.exited = new Promise((resolve) => child.on('close', resolve).on('error', resolve)).then(() => {
      clearTimeout(timer);
      guard?.kill('SIGKILL');
      this.readUnread();
      this.fail(this.error('E_RUNNER_FAILED', `Godot ended ${this.moment}. Its last words: ${this.lastWords}`));
    });
    onLines(child.stderr, (line) => this.hear(line));
    onLines(child.stdout, (line) => {
      if (line === '@gandi printed') return this.gotPart();
      if (line && this.printed.push(line.slice(0, MOST.letters)) > MOST.entries) this.printed.shift();
    });
  }

  /** `launcher` is how the command starts. One that `playsOnce` starts its game just as Godot would, and cannot restart it. */
  static async open(
    { folder, project }: PlayedCopy,
    launcher: string[],
    job: { seed: number; playsOnce: boolean },
    limits: Limits,
  ): Promise<Link> {
    const home = join(folder, OWN_FOLDER, 'player');
    mkdirSync(home, { recursive: true });
    emptyFolder(home);
    const server = createServer({ noDelay: true }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const [{ port }, token] = [server.address() as AddressInfo, randomUUID()];
    const words = ['--path', folder, '--fixed-fps', `${project.frameRate}`, '-s', `res://${DRIVER_FOLDER}/game.gd`];
    const child = spawn(launcher[0]!, [...launcher.slice(1), ...words], {
      cwd: folder,
      env: {
        ...process.env,
        ...homeIn(home),
        GANDI_JOB: JSON.stringify({ ...job, port, token, hasOwnDisplay: hasOwnDisplay(launcher), size: project.size }),
      },
      stdio: ['ignore', 'pipe', 'pipe'],
      windowsHide: true,
    });
    const link = new Link(child, home);
    server.on('connection', (socket) => {
      socket.on('error', () => {}).unref();
      onLines(socket, (line) => {
        if (socket === link.socket) link.gotPart(line);
        else if (line === token && !link.socket) link.socket = socket;
        else socket.destroy();
      });
    });
    try {
      ({ userFolder: link.userFolder } = await link.answer<{ userFolder: string }>('open', limits));
    } catch (error) {
      await link.close();
      throw error;
    } finally {
      server.close();
    }
    link.printed = link.printed.filter((line) => !/^(Godot Engine v|OpenGL API|Vulkan \d)/.test(line));
    return link;
  }

  get isAlive(): boolean {
    return !this.failure;
  }

  ask<Answer>(command: { kind: string } & Record<string, unknown>, limits: Limits): Promise<Answer> {
    const bytes = Buffer.from(`    ${JSON.stringify(command)}`);
    bytes.writeUInt32LE(bytes.length - 4);
    if (this.isAlive) this.socket!.write(bytes);
    return this.answer(command.kind, limits);
  }

  /** For the next game in this process. */
  forgetSaves(): void {
    emptyFolder(this.home, this.userFolder);
  }

  /** Godot ends by itself when the socket does, unless it is stuck. */
  async close(): Promise<void> {
    const timer = setTimeout(() => killTree(this.child), this.isAlive ? LONGEST_MS.ending : 0);
    this.socket?.destroy();
    await this.exited;
    clearTimeout(timer);
  }

  private get moment(): string {
    return this.waiting?.kind === 'step' ? `in frame ${this.frame}` : 'while no frame was being played';
  }

  private error(code: 'E_RUNNER_FAILED' | 'E_RUNNER_TIMEOUT', message: string, hangs?: boolean): GandiError {
    const phase = /^(step|start)$/.test(this.waiting?.kind ?? '') ? 'play' : 'load';
    return new GandiError(code, message, { phase, frame: this.frame, hangs });
  }

  /** An answer is whole once each stream that has a part in it has been read that far. */
  private answer<Answer>(kind: string, { signal, deadline }: Limits): Promise<Answer> {
    const longest = LONGEST_MS[kind === 'step' ? 'frame' : 'other'];
    const cancel = () => this.fail(new GandiError('E_CANCELLED', 'The run was cancelled.'));
    const watch = () => {
      if (performance.now() < (deadline ?? this.heardAt + longest)) return;
      const message = deadline
        ? `The run passed its deadline ${this.moment}. Give a longer deadline.`
        : `Godot was held up for ${longest / 1000} s ${this.moment}. Look for a loop that never ends, or give a deadline.`;
      this.fail(this.error('E_RUNNER_TIMEOUT', message, !deadline));
    };
    return new Promise((resolve, reject) => {
      const timer = setInterval(watch, 200);
      const settle = () => {
        const { answer } = this.waiting!;
        this.waiting = undefined;
        clearInterval(timer);
        signal?.removeEventListener('abort', cancel);
        if (this.failure) return reject(this.failure);
        if (answer !== 'null') return resolve(JSON.parse(answer!) as Answer);
        const cause = this.entries.at(-1)?.problem.message;
        reject(new GandiError('E_INTERNAL', `Godot could not answer "${kind}" (${cause}). Please report this.`));
      };
      this.waiting = { kind, parts: kind === 'tree' ? 3 : 2, settle };
      this.heardAt = performance.now();
      signal?.addEventListener('abort', cancel);
      if (this.failure) settle();
      else if (signal?.aborted) cancel();
    });
  }

  private gotPart(answer?: string): void {
    const { waiting } = this;
    if (!waiting) return;
    waiting.answer ??= answer;
    if (--waiting.parts === 0) waiting.settle();
  }

  private fail(error: GandiError): void {
    this.failure ??= error;
    this.waiting?.settle();
  }

  private hear(line: string): void {
    if (!line.startsWith('@gandi ')) {
      // No answer would come.
      if (FAULT_OF_OURS.test(line))
        this.fail(
          new GandiError(
            'E_INTERNAL',
            `Our script failed in this Godot. Please report this. ${this.unread.at(-1)} ${line}`,
          ),
        );
      if (line && this.unread.length < MOST.entries) this.unread.push(stripVTControlCharacters(line));
      return;
    }
    this.readUnread();
    this.heardAt = performance.now();
    if (line === '@gandi answered') this.gotPart();
    else this.frame = Number(line.split(' ')[2]);
  }

  private readUnread(): void {
    if (this.unread.length === 0) return;
    const frame = this.frame + Number(this.waiting?.kind === 'step');
    this.entries.push(...readLog(this.unread.join('\n'))[0]!.logged.map((entry) => ({ ...entry, frame })));
    this.lastWords = this.unread.slice(-3).join(' ').slice(-300);
    this.unread = [];
  }
}
