import { expect, test, vi } from 'vitest';
import { callTool } from '../../src/tools/core/call.ts';
import { Session } from '../../src/tools/core/session.ts';
import { loadSettings } from '../../src/tools/core/settings.ts';
import { files } from '../../src/tools/files/list.ts';
import { tempFolder } from '../support/folders.ts';

test("each of one client's overlapping calls is cancelled by its own signal", async () => {
  const folder = tempFolder();
  // A stand-in for an editor that never answers.
  const call = vi.fn(
    (_name, _input, { signal }) =>
      new Promise((_, reject) => signal.addEventListener('abort', () => reject(new Error(signal.reason)))),
  );
  const link = { id: 'a', rights: { project: true }, call };
  const session = new Session({
    folder,
    settings: loadSettings({}, { GANDI_CONFIG_DIR: folder }),
    caller: 'model',
    transports: [{ links: async () => [link] }],
  });
  const stops = [new AbortController(), new AbortController()];
  const replies = stops.map(({ signal }) => callTool(files, { path: 'editor' }, { session, signal }));
  await vi.waitFor(() => expect(call).toHaveBeenCalledTimes(2));
  expect(call.mock.calls.map(([, , { signal }]) => stops.findIndex((it) => it.signal === signal))).toEqual([0, 1]);
  for (const [at, stop] of stops.entries()) {
    stop.abort(`stop ${at}`);
    await expect(replies[at]).rejects.toThrow(`stop ${at}`);
  }
});
