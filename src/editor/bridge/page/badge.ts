// The badge, its panel and its notices. They live in a shadow root, apart from the editor's own styles.
import { PAIR_PORT } from '../protocol.ts';
import type { Connection, Status, View } from './connection.ts';
import { say, type Phrase } from './words.ts';

const NOTICE_MS = 8000;

const STYLE = `
  :host { all: initial; position: fixed; z-index: 2147483647; left: 72px; bottom: 6px; display: flex;
    flex-direction: column; align-items: start; gap: 6px; font: 13px/1.4 system-ui, sans-serif; color: #fff;
    pointer-events: none }
  [hidden] { display: none !important }
  .card, .badge { background: #262b36; box-shadow: 0 1px 6px #0006; pointer-events: auto }
  .card { box-sizing: border-box; max-width: 320px; margin: 0; padding: 10px 12px; border-radius: 10px }
  section, form { display: flex; flex-wrap: wrap; align-items: center; gap: 8px }
  section p, form { flex-basis: 100%; margin: 0 }
  a { color: #9cc3ff }
  button, input { box-sizing: border-box; padding: 4px 10px; border: 0; border-radius: 6px; font: inherit }
  button { background: #1d5fd1; color: inherit; cursor: pointer }
  input { flex: 1; width: 0; background: #fff; color: #111 }
  input[type=number] { flex: none; width: 84px }
  .badge { display: flex; align-items: center; gap: 6px; border-radius: 14px }
  .badge::before { content: ''; width: 10px; height: 10px; border-radius: 50%; background: #9aa1ad }
  .badge.connected::before { background: #2ecc71 }
  .badge.reconnecting::before, .badge.asking::before { background: #f5c518 }`;

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

type Actions = Pick<Connection, 'ask' | 'pair' | 'disconnect'>;

export class Badge implements View {
  readonly #host = element('div', { id: 'gandi-studio-badge' });
  readonly #notice = element('p', { className: 'card', role: 'status', hidden: true });
  readonly #panel = element('section', { className: 'card', hidden: true });
  readonly #button = element('button', { onclick: () => this.toggle() }, 'gandi-studio');
  #status: Status = { state: 'off' };
  #noticeTimer?: number;

  constructor(private readonly actions: () => Actions) {
    const root = this.#host.attachShadow({ mode: 'open' });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    root.append(this.#notice, this.#panel, this.#button);
    // The editor cannot tell that these are meant for a text field, and would delete or paste blocks.
    for (const type of ['keydown', 'keyup', 'paste']) root.addEventListener(type, (event) => event.stopPropagation());
    document.body.append(this.#host);
  }

  show(status: Status): void {
    const isNew = JSON.stringify(status) !== JSON.stringify(this.#status);
    this.#status = status;
    this.#button.className = `badge ${status.state}`;
    this.#button.title = this.#button.ariaLabel = `gandi-studio: ${say(status.state)}`;
    if (isNew) this.toggle(!this.#panel.hidden && status.state !== 'connected');
  }

  tell = (phrase: Phrase): void => this.notify(say(phrase));

  notify = (text: string): void => {
    clearTimeout(this.#noticeTimer);
    Object.assign(this.#notice, { textContent: text, hidden: false });
    this.#noticeTimer = window.setTimeout(() => (this.#notice.hidden = true), NOTICE_MS);
  };

  toggle(isOpen = Boolean(this.#panel.hidden)): void {
    this.#panel.hidden = !isOpen;
    this.#button.ariaExpanded = String(isOpen);
    this.#panel.replaceChildren(...(isOpen ? this.#contents() : []));
  }

  remove(): void {
    this.#host.remove();
  }

  #contents(): HTMLElement[] {
    const { state, key, path, consentUrl } = this.#status;
    const button = (phrase: Phrase, onclick: () => void) => element('button', { onclick }, say(phrase));
    const heading = element('p', {}, state === 'off' ? say('about') : `gandi-studio: ${say(state)} ${path ?? ''}`);
    // A browser may have kept the page from opening by itself.
    if (consentUrl) return [heading, element('a', { href: consentUrl, target: '_blank' }, say('consent'))];
    if (state === 'off') return [heading, button('connect', () => this.actions().ask()), this.#pairingForm()];
    const change = state === 'connected' && !key?.pairPort ? [button('changeRights', () => this.actions().ask())] : [];
    return [heading, ...change, button('disconnect', () => this.actions().disconnect())];
  }

  #pairingForm(): HTMLElement {
    const { key } = this.#status;
    const code = element('input', { value: key?.pairPort ? key.secret : '', autocomplete: 'off', required: true });
    code.placeholder = code.ariaLabel = say('code');
    const value = String(key?.pairPort ?? PAIR_PORT);
    const port = element('input', { type: 'number', value, min: '1', max: '65535', required: true });
    port.title = port.ariaLabel = say('port');
    const onsubmit = (event: Event) => (event.preventDefault(), this.actions().pair(code.value, port.valueAsNumber));
    return element(
      'form',
      { onsubmit },
      element('p', {}, say('pairing')),
      code,
      port,
      element('button', {}, say('pair')),
    );
  }
}
