import type { Language } from '../editor/bridge/protocol.ts';
import type { Reply } from './http.ts';

export interface Question {
  origin: string;
  /** The project's, in the site's own words. */
  title?: string;
  cloud?: string;
  /** Shows that an answer came from this page. */
  proof: string;
}

const en = {
  other: '中文',
  heading: 'Connect this site to your AI agent?',
  asker: 'The site that asks',
  title: 'It has this project open:',
  rights: 'Agents on this computer may then, in that site’s editor:',
  project: ['Read and edit projects', 'A project that saves itself online can only be read.'],
  extensions: [
    'Install extensions without asking each time',
    'An extension is other people’s code, and can act as you on that site.',
  ],
  network: ['Use the network without asking each time', 'To download an extension from any address.'],
  cloudHeading: 'A separate right',
  cloud: (id: string) => [
    `Edit the online project ${id} in place`,
    'The editor uploads each change over your online project. Leave this off unless you have a copy.',
  ],
  trust: 'Any script on that site can use this connection, so allow only a site that you trust. To take it back, run',
  allow: 'Allow',
  deny: 'Don’t allow',
  allowed: 'The site is connected',
  denied: 'Nothing was allowed',
  done: 'You can close this tab and go back to the editor.',
};

const zh: typeof en = {
  other: 'English',
  heading: '要把这个网站连接到你的 AI 助手吗？',
  asker: '发出请求的网站',
  title: '它打开的作品：',
  rights: '连接后，这台电脑上的 AI 助手可以在该网站的编辑器里：',
  project: ['读取和修改作品', '会自动保存到云端的作品只能读取。'],
  extensions: ['安装扩展，不再逐次询问', '扩展是别人写的代码，能以你的身份在该网站上操作。'],
  network: ['使用网络，不再逐次询问', '用于从任意地址下载扩展。'],
  cloudHeading: '单独的权限',
  cloud: (id) => [`直接修改云端作品 ${id}`, '编辑器会把每次修改上传并覆盖云端作品。没有备份时请不要勾选。'],
  trust: '该网站上的任何脚本都能使用这个连接，请只允许你信任的网站。要撤销授权，请运行',
  allow: '允许',
  deny: '不允许',
  allowed: '网站已连接',
  denied: '没有授予任何权限',
  done: '现在可以关闭此页签，回到编辑器。',
};

const WORDS = { en, zh };

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
  body { max-width: 34rem; margin: 2.5rem auto; padding: 0 1rem }
  h1 { font-size: 1.5rem; line-height: 1.25 }
  p, label { overflow-wrap: anywhere }
  nav { text-align: end }
  small { display: block; opacity: 0.75 }
  .origin { padding: 0.75rem 1rem; border-radius: 0.5rem; background: #8882 }
  .origin b { font: bold 1.2rem ui-monospace, monospace }
  label { display: flex; gap: 0.75rem; margin: 0.75rem 0 }
  input { flex: none; width: 1.1rem; height: 1.1rem; margin: 0.2rem 0 0 }
  fieldset { margin: 1.25rem 0; border: 2px solid #d97706; border-radius: 0.5rem }
  code { white-space: nowrap }
  footer { display: flex; justify-content: end; gap: 0.75rem }
  button { padding: 0.5rem 1.5rem; border: 1px solid #888; border-radius: 0.5rem; font: inherit; cursor: pointer }
  button[value=allow] { border-color: #1d5fd1; background: #1d5fd1; color: #fff }`;

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'";

const escaped = (text: string) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

const page = (language: Language, body: string): Reply => ({
  type: 'text/html',
  headers: { 'content-security-policy': POLICY },
  body: `<!doctype html><html lang="${language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>gandi-studio</title><style>${STYLE}</style>${body}</html>`,
});

const choice = ([name, detail]: string[], attributes: string) =>
  `<label><input type="checkbox" ${attributes}><span>${escaped(name!)}<small>${detail}</small></span></label>`;

export function questionPage(language: Language, { origin, title, cloud, proof }: Question): Reply {
  const words = WORDS[language];
  return page(
    language,
    `<nav><a href="?language=${language === 'en' ? 'zh' : 'en'}">${words.other}</a></nav>
<h1>${words.heading}</h1>
<p class="origin"><small>${words.asker}</small><b>${escaped(origin)}</b></p>
${title ? `<p>${words.title} <q><bdi>${escaped(title)}</bdi></q></p>` : ''}
<form method="post">
<input type="hidden" name="proof" value="${proof}">
<p>${words.rights}</p>
${choice(words.project, 'checked disabled')}
${choice(words.extensions, 'name="extensions"')}
${choice(words.network, 'name="network"')}
${cloud ? `<fieldset><legend>${words.cloudHeading}</legend>${choice(words.cloud(cloud), 'name="cloud"')}</fieldset>` : ''}
<p><small>${words.trust} <code>gandi revoke ${escaped(origin)}</code></small></p>
<footer>
<button name="answer" value="deny">${words.deny}</button><button name="answer" value="allow">${words.allow}</button>
</footer>
</form>`,
  );
}

export function outcomePage(language: Language, isAllowed: boolean): Reply {
  const words = WORDS[language];
  return page(language, `<h1>${isAllowed ? words.allowed : words.denied}</h1><p>${words.done}</p>`);
}
