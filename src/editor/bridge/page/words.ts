import { findRedux } from '../../page/react.ts';
import { languageOf, type Language } from '../protocol.ts';

const en = {
  off: 'not connected',
  asking: 'waiting for your answer',
  reconnecting: 'reconnecting',
  connected: 'connected',
  about: 'Let an AI agent on this computer work on the project in this tab.',
  connect: 'Connect',
  consent: 'Open the consent page',
  changeRights: 'Change rights',
  disconnect: 'Disconnect',
  code: 'Pairing code',
  port: 'Port',
  pair: 'Pair',
  pairing: 'Or pair with "gandi mcp --pair":',
  welcome: 'Connected to gandi-studio.',
  lost: 'The connection to gandi-studio was lost. It comes back by itself.',
  unreachable:
    'gandi-studio gives no answer. Run "gandi start", and let this site reach the local network if the browser asks. A site that it does not know goes in GANDI_CLI_ALLOWED_ORIGINS.',
  denied: 'Nothing was allowed.',
  revoked: 'This site’s grant was revoked. Connect again to get a new one.',
  wrongCode: 'That is not the pairing code. Copy the 48 digits and letters from the MCP server’s log.',
  taken: 'Another tab is paired already. Close it, and pair again.',
  outdated: 'This plugin and gandi-studio are of different versions. Load the one that "gandi start" names.',
};

export type Phrase = keyof typeof en;

const zh: typeof en = {
  off: '未连接',
  asking: '等待你的确认',
  reconnecting: '正在重连',
  connected: '已连接',
  about: '让这台电脑上的 AI 助手处理此页签里的作品。',
  connect: '连接',
  consent: '打开授权页',
  changeRights: '更改权限',
  disconnect: '断开',
  code: '配对码',
  port: '端口',
  pair: '配对',
  pairing: '或与“gandi mcp --pair”配对：',
  welcome: '已连接 gandi-studio。',
  lost: '与 gandi-studio 的连接已断开，会自动重连。',
  unreachable:
    'gandi-studio 没有响应。请运行“gandi start”；若浏览器询问，请允许此网站访问本地网络。其他网站需要加入 GANDI_CLI_ALLOWED_ORIGINS。',
  denied: '没有授予任何权限。',
  revoked: '此网站的授权已被撤销，请重新连接。',
  wrongCode: '配对码不对。请从 MCP 服务器的日志里复制那 48 位数字和字母。',
  taken: '已有另一个页签在配对中。请先关闭它，再重新配对。',
  outdated: '此插件与 gandi-studio 的版本不一致。请加载“gandi start”给出的那一个。',
};

/** The editor's, or else the browser's. */
export function language(): Language {
  const state = findRedux()?.getState() as { locales?: { locale?: string } } | undefined;
  return languageOf(state?.locales?.locale ?? navigator.language);
}

export const say = (phrase: Phrase): string => ({ en, zh })[language()][phrase];
