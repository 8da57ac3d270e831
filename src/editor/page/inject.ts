// What the debug port evaluates in a page. `ownTab` is true only in a tab that was just opened for us.
import { createAgent } from './agent.ts';
import { claim } from './saver.ts';

declare const ownTab: boolean;

const { page } = createAgent();
if (ownTab) claim(page);
