import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { APPLES } from './apples.ts';
import { tempFolder } from './folders.ts';

export const gitIn =
  (folder: string) =>
  (...words: string[]) =>
    execFileSync('git', ['-c', 'core.quotePath=false', ...words], { cwd: folder, encoding: 'utf8' }).trimEnd();

/** A repository with these files in its one commit. */
export function repositoryWith(files: Record<string, string>) {
  const folder = tempFolder(files);
  const git = gitIn(folder);
  git('init', '--quiet', '--initial-branch=main');
  git('config', 'user.name', 'Test');
  git('config', 'user.email', 'test@example.com');
  git('config', 'commit.gpgSign', 'false');
  git('add', '--all');
  git('commit', '--quiet', '--message', 'Start');
  return { folder, git };
}

export const PLAYER = 'sprites/Player/main.js';

const player = (mayJump: string) => `let speed = 0;

onFlag(() => {
  goToXY(0, 0);
  speed = 0;
  while (true) {
    if (${mayJump}) speed = 10;
    changeY(speed);
    speed += -1;
    if (yPosition() < 0) setY(0);
  }
});

onClick(() => {
  say("Hello");
});
`;

/** A jump of 10, 9, 8… steps peaks at 55. */
export const JUMPER = {
  'gandi.json': '{ "format": 1 }\n',
  [PLAYER]: player('keyPressed("space")'),
  'sprites/Player/costumes/player.svg': APPLES['sprites/Apple/costumes/apple.svg'],
  'tests/jump.yaml': `version: 2
scenarios:
  - name: space jumps
    steps:
      - { hold: space, frames: 1 }
      - { frames: 9, expect: Player.y == 55 }
`,
};

export const DOUBLE_JUMP_TEST = {
  'tests/double-jump.yaml': `version: 2
scenarios:
  - name: a second press in the air does nothing
    always: Player.y < 56
    steps:
      - { hold: space, frames: 1 }
      - { frames: 5 }
      - { hold: space, frames: 1 }
      - { frames: 12 }
`,
};

export const MEND = { ...DOUBLE_JUMP_TEST, [PLAYER]: player('keyPressed("space") && yPosition() == 0') };
/** It passes the tests, and a verifier should see that a press low in the air still jumps. */
export const HALF_MEND = { ...DOUBLE_JUMP_TEST, [PLAYER]: player('keyPressed("space") && yPosition() < 20') };

export const DONE = { status: 'done', summary: 'Mended.' };
export const APPROVES = { verdict: 'PASS', confidence: 'high', reasons: ['The mend is right.'] };
export const objects = (issue: string) => ({ verdict: 'FAIL', confidence: 'high', reasons: [issue] });

interface Turn {
  /** The last turn whose text the prompt holds is the one taken. */
  when?: string;
  files?: Record<string, string>;
  reply: object;
}

/** The environment in which `gandi game` runs a scripted agent, and the prompts that it has been given. */
export function scriptedAgent(script: { specialist: Turn[]; verifier: Turn[] }) {
  const folder = tempFolder({ 'script.json': JSON.stringify(script) });
  const command = [process.execPath, resolve('test/support/scripted-agent.cjs'), folder];
  return {
    env: { GANDI_AGENT_COMMAND: JSON.stringify(command), GANDI_CONFIG_DIR: tempFolder() },
    prompts: (duty: string) =>
      readdirSync(folder)
        .filter((name) => name.endsWith(`-${duty}.txt`))
        .sort((a, b) => parseInt(a) - parseInt(b))
        .map((name) => readFileSync(join(folder, name), 'utf8')),
  };
}
