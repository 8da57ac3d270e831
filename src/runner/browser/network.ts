// What `fetch` does in the player's page.
import type { Breather } from '../../driver/world.ts';

export const request = window.fetch.bind(window);

/** Translate and Text to Speech. */
const VM_SERVICES = /^https:\/\/(trampoline\.turbowarp\.org|[\w-]+-service\.scratch\.mit\.edu)\//;

const never = () => new Promise<never>(() => {});
const inFlight = new Set<Promise<unknown>>();

/** As on the fast runner, the VM's requests are never answered, so its blocks wait out their own time limits. */
export function silenceFetch(): void {
  window.fetch = never;
}

/** An extension's requests go to the browser, which fails them unless its network is on. */
export function fetchForExtensions(): void {
  window.fetch = (asked, options) => {
    if (VM_SERVICES.test(asked instanceof Request ? asked.url : String(asked))) return never();
    const response = request(asked, options);
    const arrived: Promise<unknown> = response
      .then((answer) => answer.clone().arrayBuffer())
      .catch(() => {})
      .finally(() => inFlight.delete(arrived));
    inFlight.add(arrived);
    return response;
  };
}

/** An extension's block may wait for the browser, which gets nothing done while frames follow one another. */
export const breatherFor = (isWaiting: () => boolean): Breather => ({
  isDue: isWaiting,
  async wait() {
    await Promise.all(inFlight);
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
    port1.close();
  },
});
