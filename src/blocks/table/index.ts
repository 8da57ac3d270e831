import type { Category } from '../types.ts';
import { boards, makeyMakey } from './boards.ts';
import { camera } from './camera.ts';
import { control } from './control.ts';
import { custom } from './custom.ts';
import { events } from './events.ts';
import { language } from './language.ts';
import { lego } from './lego.ts';
import { looks } from './looks.ts';
import { motion } from './motion.ts';
import { music } from './music.ts';
import { operators } from './operators.ts';
import { pen } from './pen.ts';
import { sensing } from './sensing.ts';
import { sound } from './sound.ts';
import { turbowarp } from './turbowarp.ts';
import { lists, variables } from './variables.ts';

/** The palette's categories in its order, then the extensions. */
export const CATEGORIES: readonly Category[] = [
  motion,
  looks,
  sound,
  events,
  control,
  sensing,
  operators,
  variables,
  lists,
  custom,
  pen,
  music,
  ...camera,
  ...language,
  makeyMakey,
  ...boards,
  ...lego,
  turbowarp,
];
