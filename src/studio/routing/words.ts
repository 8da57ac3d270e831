import { SUBSYSTEMS, type Subsystem } from '../terms.ts';

/** So that "saves", "saved" and "saving" are all "save", and "colour" is "color". */
const stemOf = (word: string) =>
  word.length < 4
    ? word
    : word
        .replace(/(?<=..)our/, 'or')
        .replace(/(?<=...)(ies|ing|ed|es|e|y)$|(?<=..[^s])s$/, '')
        .replace(/(?<=..)(.)\1$/, '$1');

const stemsOf = (text: string) => ` ${(text.toLowerCase().match(/[a-z\d]+/g) ?? []).map(stemOf).join(' ')} `;

/** English is matched by whole words, and Chinese, which has no spaces, anywhere. */
export const mentions = (text: string, phrase: string): boolean =>
  /^[ -~]+$/.test(phrase) ? stemsOf(text).includes(stemsOf(phrase)) : text.includes(phrase);

const SIGNS: Record<Subsystem, string> = {
  movement:
    'jump walk run dash move movement gravity collision collide slope ramp wall floor ledge ladder climb slide fall stuck jitter camera 跳 移动 重力 碰撞 坡 穿墙 穿模 穿过 抖动 卡住 卡在 冲刺 镜头 相机 手感',
  animation: 'animation animate tween blend 动画 动作',
  rendering:
    'render shader light shadow particle draw glow outline texture flicker 渲染 光照 粒子 特效 阴影 描边 贴图 闪烁',
  netcode:
    'multiplayer network server client host lobby desync online co-op coop latency ping rollback matchmaking 联机 网络 同步 多人 延迟 掉线 服务器',
  ui: 'ui hud menu button dialog screen bar tooltip label minimap font settings text tutorial leaderboard 界面 菜单 按钮 血条 弹窗 字体 设置 引导 排行榜',
  audio: 'audio sound music volume sfx loud quiet mute footstep 声音 音效 音乐 音量 静音',
  gameplay:
    'score health damage lives pickup power-up weapon inventory item attack shoot combo respawn restart craft controller gamepad pause win 得分 分数 计分 生命 血量 伤害 道具 武器 攻击 背包 技能 复活 暂停 重新开始',
  ai: 'ai enemy npc monster mob guard pathfinding patrol flee chase boss 敌人 怪物 寻路 巡逻 追',
  'level-design': 'level map room checkpoint tile dungeon puzzle 关卡 地图 房间 地牢',
  economy: 'economy shop price currency coin loot reward upgrade 商店 金币 经济 价格 掉落 奖励',
};

/** The subsystem that a request says most about, if any. */
export function subsystemOf(goal: string): Subsystem | undefined {
  const counted = SUBSYSTEMS.map((subsystem) => ({
    subsystem,
    count: SIGNS[subsystem].split(' ').filter((sign) => mentions(goal, sign)).length,
  }));
  return counted.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count)[0]?.subsystem;
}
