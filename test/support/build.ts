import { execFileSync } from 'node:child_process';

/** The worker and the command run from dist/, so tests start from a fresh build. */
export default function build() {
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
}
