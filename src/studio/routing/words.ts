import { SUBSYSTEMS, type Subsystem } from '../terms.ts';

/** English is matched by whole words, and Chinese, which has no spaces, anywhere. */
export function mentions(text: string, phrase: string): boolean {
  const spaced = (words: string) =>
    ` ${words
      .toLowerCase()
      .replace(/[^a-z\d]+/g, ' ')
      .trim()} `;
  return /^[ -~]+$/.test(phrase) ? spaced(text).includes(spaced(phrase)) : text.includes(phrase);
}

const SIGNS: Record<Subsystem, string> = {
  movement: 'jump jumps jumping walk run dash move moves movement gravity collision 跳 移动 重力 碰撞',
  animation: 'animation animations animate tween blend 动画',
  rendering: 'render rendering shader light lighting shadow particles draw 渲染 光照 粒子',
  netcode: 'multiplayer network server lobby desync online 联机 网络 同步',
  ui: 'ui hud menu button dialog 界面 菜单 按钮',
  audio: 'audio sound sounds music volume 声音 音效 音乐',
  gameplay: 'score health damage lives pickup weapon inventory 得分 生命 伤害 道具',
  ai: 'ai enemy enemies npc pathfinding patrol boss 敌人 寻路',
  'level-design': 'level levels map room checkpoint 关卡 地图',
  economy: 'economy shop price prices currency loot reward 商店 金币 经济',
};

/** The subsystem that a request says most about, if any. */
export function subsystemOf(goal: string): Subsystem | undefined {
  const counted = SUBSYSTEMS.map((subsystem) => ({
    subsystem,
    count: SIGNS[subsystem].split(' ').filter((sign) => mentions(goal, sign)).length,
  }));
  return counted.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count)[0]?.subsystem;
}
