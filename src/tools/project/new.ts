import { existsSync } from 'node:fs';
import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { isEditorPath } from '../../editor/editors.ts';
import { checkName } from '../../project/edits/names.ts';
import { Snapshot } from '../../workspace/files/snapshot.ts';
import { destination } from '../core/change.ts';
import type { Session } from '../core/session.ts';
import { lines } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { intoEditor, loadIntoEditor } from '../editor/load.ts';

const STARTER_SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60" viewBox="0 0 60 60">
  <circle cx="30" cy="30" r="28" fill="#4c97ff" stroke="#2b5fad" stroke-width="3"/>
  <circle cx="25" cy="24" r="4" fill="#fff"/>
  <circle cx="43" cy="24" r="4" fill="#fff"/>
  <path d="M23 38 Q34 47 45 38" fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round"/>
</svg>
`;

function starter(sprite: string | undefined, svg = STARTER_SVG): Snapshot {
  if (sprite !== undefined) checkName('sprite', sprite, []);
  const files = new Map([['stage/main.js', () => Buffer.alloc(0)]]);
  if (sprite !== undefined) files.set('sprites/Sprite1/costumes/costume1.svg', () => Buffer.from(svg));
  const { json, assets } = Snapshot.ofFiles(files).project;
  const targets = json.targets.map((target) => (target.isStage ? target : { ...target, name: sprite! }));
  return Snapshot.ofProject({ json: { ...json, targets }, assets });
}

function freeName(session: Session): string {
  let name = 'game';
  for (let number = 2; existsSync(session.resolve(name)); number++) name = `game-${number}`;
  return name;
}

export const create = defineTool({
  name: 'new',
  description: 'Start a project with a stage and one sprite, and open it. It never replaces a file.',
  input: z.strictObject({
    path: z.string().min(1).optional().describe('a folder, or a name that ends in .sb3; default: the folder game'),
    sprite: z.string().min(1).default('Sprite1').describe("the sprite's name"),
    svg: z.string().optional().describe('its costume, as SVG text'),
    empty: z.boolean().default(false).describe('no sprite'),
    ...intoEditor,
  }),
  effect: 'write',
  command: { positionals: ['path'], example: 'gandi new game --sprite Basket' },
  async handle({ path, sprite, svg, empty, editor, force }, { session }) {
    const snapshot = starter(empty ? undefined : sprite, svg);
    const place = path ?? (editor ? 'editor' : freeName(session));
    if (isEditorPath(place)) return loadIntoEditor(session, place, snapshot, 'a new project', force);
    if (editor)
      throw new GandiError('E_USAGE', 'Give either a path or editor. "save" writes an editor\'s project to a file.');
    const workspace = destination(session, place);
    await workspace.fill(session.author(workspace, 'new'), snapshot, { replace: false });
    await session.open(workspace);
    const shown = session.show(workspace.store.path);
    const files = [...snapshot.files.keys()].sort();
    return {
      data: { path: shown, files },
      text: lines(
        `Created and opened ${shown}:`,
        files.map((file) => `  ${file}`),
      ),
    };
  },
});
