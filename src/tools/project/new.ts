import { existsSync } from 'node:fs';
import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { packageFile } from '../../base/package.ts';
import type { Editor } from '../../blocks/index.ts';
import { isEditorPath } from '../../editor/editors.ts';
import { checkName } from '../../project/edits/names.ts';
import { manifestFile } from '../../workspace/files/manifest.ts';
import { MANIFEST } from '../../workspace/files/paths.ts';
import { Snapshot } from '../../workspace/files/snapshot.ts';
import { FolderStore } from '../../workspace/stores/folder.ts';
import { destination, isFolder } from '../core/change.ts';
import type { Session } from '../core/session.ts';
import { lines } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { intoEditor, kindOfEditor, loadIntoEditor } from '../editor/load.ts';

const STARTER_SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60" viewBox="0 0 60 60">
  <circle cx="30" cy="30" r="28" fill="#4c97ff" stroke="#2b5fad" stroke-width="3"/>
  <circle cx="25" cy="24" r="4" fill="#fff"/>
  <circle cx="43" cy="24" r="4" fill="#fff"/>
  <path d="M23 38 Q34 47 45 38" fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round"/>
</svg>
`;

/** Each is one of the examples. */
const TEMPLATES = { catch: 'catch-the-apples', shooter: 'meteors', platformer: 'platformer', scroller: 'fox-trail' };

type Template = keyof typeof TEMPLATES;

async function starter(sprite: string | undefined, svg: string | undefined): Promise<[Snapshot, note?: string]> {
  if (sprite !== undefined) checkName('sprite', sprite, []);
  const files = new Map([['stage/main.js', () => Buffer.alloc(0)]]);
  if (sprite !== undefined) {
    const [file, text] = svg === undefined ? ['costumes/costume1.svg', STARTER_SVG] : ['main.js', ''];
    files.set(`sprites/Sprite1/${file}`, () => Buffer.from(text));
  }
  const { json, assets } = Snapshot.ofFiles(files).project;
  const targets = json.targets.map((target) => (target.isStage ? target : { ...target, name: sprite! }));
  const bare = { json: { ...json, targets }, assets };
  if (sprite === undefined || svg === undefined) return [Snapshot.ofProject(bare)];
  const { project, note } = (await import('../structure/pictures.ts')).withFirstCostume(bare, svg);
  return [Snapshot.ofProject(project), note];
}

async function example(template: Template): Promise<Snapshot> {
  return (await new FolderStore(packageFile('examples', TEMPLATES[template]), () => {}).load())!.snapshot;
}

function forEditor({ files, state }: Snapshot, editor: Editor): Snapshot {
  return Snapshot.ofFiles(
    new Map(files).set(
      MANIFEST,
      manifestFile(() => ({ ...state.manifest(), editor })),
    ),
  );
}

function freeName(session: Session): string {
  let name = 'game';
  for (let number = 2; existsSync(session.resolve(name)); number++) name = `game-${number}`;
  return name;
}

export const create = defineTool({
  name: 'new',
  description: 'Start a project with one sprite or from a template, and open it. It never replaces a file.',
  input: z.strictObject({
    path: z.string().min(1).optional().describe('a folder, or a name that ends in .sb3; default: the folder game'),
    for: z.enum(['scratch', 'gandi', 'turbowarp']).optional(),
    template: z.enum(Object.keys(TEMPLATES) as Template[]).optional(),
    sprite: z.string().min(1).optional().describe("the sprite's name"),
    svg: z.string().optional().describe('its costume, as SVG text'),
    empty: z.boolean().default(false).describe('no sprite'),
    ...intoEditor,
  }),
  effect: 'write',
  command: { positionals: ['path'], example: 'gandi new game --sprite Basket' },
  async handle({ path, for: meantFor, template, sprite, svg, empty, editor, force }, { session }) {
    if (template && (sprite ?? svg ?? empty))
      throw new GandiError('E_USAGE', 'A template has its own sprites. Leave out "sprite", "svg" and "empty".');
    const [start, note] = template
      ? [await example(template)]
      : await starter(empty ? undefined : (sprite ?? 'Sprite1'), svg);
    const place = path ?? (editor ? 'editor' : freeName(session));
    const snapshot = forEditor(
      start,
      meantFor ?? (isEditorPath(place) ? await kindOfEditor(session, place) : 'scratch'),
    );
    if (isEditorPath(place)) return loadIntoEditor(session, place, snapshot, 'a new project', force);
    if (editor)
      throw new GandiError('E_USAGE', 'Give either a path or editor. "save" writes an editor\'s project to a file.');
    const workspace = destination(session, place);
    await workspace.fill(session.author(workspace, 'new'), snapshot, { replace: false });
    await session.open(workspace);
    const shown = session.show(workspace.store.path);
    const files = [...(await workspace.load()).snapshot.files.keys()].sort();
    return {
      data: { path: shown, files },
      text: lines(
        `Created and opened ${shown}:`,
        files.flatMap((file) => (template && /\/(costumes|sounds)\//.test(file) ? [] : `  ${file}`)),
        template && !isFolder(workspace) && "The template's scenarios come only with a folder.",
        note,
      ),
    };
  },
});
