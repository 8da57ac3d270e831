// What `fetch` does in the player's page.

export const request = window.fetch.bind(window);

/** Translate and Text to Speech. */
const VM_SERVICES = /^https:\/\/(trampoline\.turbowarp\.org|[\w-]+-service\.scratch\.mit\.edu)\//;

const never = () => new Promise<never>(() => {});

/** As on the fast runner, the VM's requests are never answered, so its blocks wait out their own time limits. */
export function silenceFetch(): void {
  window.fetch = never;
}

/** An extension's requests go to the browser, which fails them unless its network is on. */
export function fetchForExtensions(onRequest: (response: Promise<Response>) => void): void {
  window.fetch = (asked, options) => {
    if (VM_SERVICES.test(asked instanceof Request ? asked.url : String(asked))) return never();
    const response = request(asked, options);
    onRequest(response);
    return response;
  };
}
