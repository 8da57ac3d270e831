// What the person's hands are doing, so that an edit does not pull the workspace away from under them.
import { sleep } from './page.ts';

const BUSY_FOR_MS = 5000;
const LONGEST_DRAG_MS = 5000;

let lastActive = 0;
let isDragging = false;

export function watchPerson(): void {
  const options = { capture: true, passive: true };
  for (const type of ['pointerdown', 'pointerup', 'pointermove'] as const) {
    addEventListener(
      type,
      ({ buttons, target }) => {
        isDragging = buttons !== 0 && !(target instanceof HTMLCanvasElement);
        if (isDragging) lastActive = Date.now();
      },
      options,
    );
  }
  addEventListener('input', () => (lastActive = Date.now()), options);
}

export const isPersonBusy = (): boolean => Date.now() - lastActive < BUSY_FOR_MS;

export async function dragEnded(): Promise<void> {
  for (const end = Date.now() + LONGEST_DRAG_MS; isDragging && Date.now() < end;) await sleep(50);
}
