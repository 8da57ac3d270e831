// A question to the person, in the editor's page.
import type { Page } from './page.ts';

const STYLE = `position: fixed; z-index: 2147483647; inset: 64px 0 auto; max-width: 560px; padding: 16px;
  border: 2px solid #e8a200; border-radius: 12px; background: #fff; color: #222; font: 14px sans-serif;
  white-space: pre-wrap; overflow-wrap: anywhere`;
const BUTTON_STYLE = 'margin: 12px 12px 0 0; padding: 6px 16px';

/** A question goes when nobody has come for its answer in this long. */
const FORSAKEN_MS = 5000;

const questions = new Map<string, { dialog: HTMLElement; timer?: ReturnType<typeof setTimeout>; answer?: boolean }>();

export function withdraw(_page: Page, { id }: { id: string }): void {
  clearTimeout(questions.get(id)?.timer);
  questions.get(id)?.dialog.remove();
  questions.delete(id);
}

function show(id: string, text: string): void {
  const dialog = Object.assign(document.createElement('dialog'), { open: true, style: STYLE });
  dialog.append(`gandi-studio\n\n${text}\n`);
  for (const [textContent, answer] of [['Refuse 拒绝', false] as const, ['Allow 允许', true] as const]) {
    const button = Object.assign(document.createElement('button'), { textContent, style: BUTTON_STYLE });
    button.onclick = ({ isTrusted }) => {
      if (!isTrusted) return;
      questions.get(id)!.answer = answer;
      dialog.remove();
    };
    dialog.append(button);
  }
  questions.set(id, { dialog });
  document.body.append(dialog);
}

/** Shows the question, and gives its answer once there is one. It stays for as long as this is called again. */
export function ask(page: Page, { id, text }: { id: string; text: string }): { answer?: boolean } {
  if (!questions.has(id)) show(id, text);
  const question = questions.get(id)!;
  clearTimeout(question.timer);
  question.timer = setTimeout(() => withdraw(page, { id }), FORSAKEN_MS);
  return { answer: question.answer };
}
