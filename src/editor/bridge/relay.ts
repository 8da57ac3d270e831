// The editors that are connected to the local service, as any other process reaches them.
import { GandiError } from '../../base/errors.ts';
import { callThrough, type Answer, type EditorLink, type Rights, type Transport } from '../link.ts';
import { findService } from './address.ts';
import { askService } from './client.ts';

export interface BridgedEditor {
  id: string;
  origin: string;
  rights: Rights;
  /** Differs after a reload or a new grant, so that no request lands on a page that its sender never saw. */
  stamp: string;
}

export interface RelayedCall {
  id: string;
  stamp: string;
  method: string;
  params: unknown;
}

export const linkTo = (
  { id, origin, rights, stamp }: BridgedEditor,
  send: (call: RelayedCall, ended: AbortSignal) => Promise<Answer>,
): EditorLink => ({
  id,
  origin,
  rights,
  call: callThrough((method, params, ended) => send({ id, stamp, method, params }, ended)),
});

export function relayTransport(config: string): Transport {
  // The service is looked up for each request, since it may have been restarted.
  async function send(call: RelayedCall, ended: AbortSignal): Promise<Answer> {
    const answer = await askService<Answer>(findService(config), '/editors/call', call, ended);
    if (answer) return answer;
    throw new GandiError(
      'E_EDITOR_GONE',
      'The local service has stopped. Run "gandi start", and the editor reconnects.',
    );
  }
  return {
    async links() {
      const editors = (await askService<BridgedEditor[]>(findService(config), '/editors')) ?? [];
      return editors.map((editor) => linkTo(editor, send));
    },
    explain: async () =>
      findService(config)
        ? 'For an editor in a browser, have the person load the plugin that "gandi start" names, and press Connect.'
        : 'For an editor in a browser, run "gandi start".',
    close() {},
  };
}
