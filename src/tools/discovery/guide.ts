import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { packageFile } from '../../base/package.ts';
import { defineTool } from '../core/tool.ts';

/** A guide is a page of the manual, which ships in the package. */
export const GUIDES = {
  start: 'start',
  pages: 'pages',
  project: 'project-folder',
  kit: 'kit',
  variables: 'variables',
  editing: 'editing',
  map: 'map',
  runs: 'runs',
  assertions: 'assertions',
  testing: 'testing',
  exploring: 'exploring',
  tracing: 'tracing',
  lag: 'lag',
  editors: 'editors',
  extensions: 'extensions',
  tools: 'tools',
  studio: 'studio',
  engines: 'engines',
  godot: 'godot',
};

/** The agent skill is the start guide under this name. */
export const SKILL = {
  name: 'gandi-scratch-authoring',
  description:
    'Make, edit and test Scratch, TurboWarp and Gandi games as text with the gandi tools. Use it before writing or changing any Scratch project.',
};

type Topic = keyof typeof GUIDES;

/** The padding that lines tables up is of no use to a model. */
export const guideText = (topic: Topic): string =>
  readFileSync(packageFile('docs', `${GUIDES[topic]}.md`), 'utf8').replace(/^\|.*/gm, (row) =>
    row.replace(/ {2,}/g, ' ').replace(/-{4,}/g, '---'),
  );

export const guide = defineTool({
  name: 'guide',
  description: 'Read the manual. Read start before writing a first game.',
  input: z.strictObject({ topic: z.enum(Object.keys(GUIDES) as Topic[]).default('start') }),
  effect: 'read',
  command: { positionals: ['topic'], example: 'gandi guide start' },
  async handle({ topic }) {
    const text = guideText(topic);
    return { data: { topic, text }, text, more: `The whole page is ${packageFile('docs', `${GUIDES[topic]}.md`)}.` };
  },
});
