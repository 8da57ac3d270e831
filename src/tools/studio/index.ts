import { engine } from './engine.ts';
import { state, status } from './state.ts';
import { dispatch, gate, route } from './tasks.ts';

export const STUDIO_TOOLS = [status, route, dispatch, engine, gate, state];
