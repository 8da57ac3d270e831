// A userscript. It also runs on pages that show no editor, where it does nothing.
import { findVm } from '../../page/react.ts';
import { startBridge } from './bridge.ts';

const LOOK_MS = 500;
const GIVE_UP_MS = 120_000;

const timer = setInterval(() => {
  if (!findVm()) return;
  clearInterval(timer);
  startBridge();
}, LOOK_MS);
setTimeout(() => clearInterval(timer), GIVE_UP_MS);
