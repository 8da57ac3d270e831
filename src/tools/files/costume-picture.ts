import { join } from 'node:path';
import type { Editor } from '../../blocks/index.ts';
import { previewCostume } from '../../stage/preview.ts';
import { makeStateFolder } from '../../workspace/state.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Session } from '../core/session.ts';
import { rounded } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import { deliverPicture } from '../runs/picture.ts';

/** Undefined for a file that cannot be drawn. */
export async function costumePicture(
  session: Session,
  workspace: Workspace,
  file: string,
  bytes: Uint8Array,
  editor: Editor,
): Promise<Reply | undefined> {
  const preview = previewCostume(bytes, editor);
  if (!preview) return undefined;
  const { stateFolder } = workspace.store;
  const savePath = session.caller === 'person' ? join(stateFolder, 'costume.png') : undefined;
  if (savePath) makeStateFolder(stateFolder);
  const { picture, savedAs } = await deliverPicture(session, workspace, preview.png, savePath);
  const [width, height] = [rounded(preview.width), rounded(preview.height)];
  return {
    data: { width, height, savedAs },
    text: `${file} is ${width}×${height}. Grey squares show where it is transparent.${savedAs ? ` Saved as ${savedAs}.` : ''}`,
    picture,
  };
}
