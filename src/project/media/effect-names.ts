// Apart from the synthesiser, since every command loads the tools' options.
export const EFFECTS = ['coin', 'jump', 'hit', 'explosion', 'laser', 'powerup', 'click', 'win', 'lose'] as const;

export type Effect = (typeof EFFECTS)[number];
