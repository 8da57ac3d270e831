// Editors upload a changed project by themselves, so not pressing Save is not enough.
import { GandiError } from '../../base/errors.ts';
import type { Page } from './page.ts';
import { findInComponents } from './react.ts';

/** The component through which Scratch's interface, and those made from it, upload a project. */
interface Saver {
  props: { canSave?: boolean; canCreateNew?: boolean; reduxProjectId?: string | number | null };
  tryToAutoSave(): void;
  clearAutoSaveTimeout(): void;
  storeProject(): Promise<unknown>;
  storeProjectThumbnail?(): void;
}

/** Whether an edit in this tab could leave the computer. */
export type Uploads =
  | { kind: 'never' | 'turnedOff' | 'unknown' | 'room' }
  /** A project with no id yet would be uploaded as a new one. */
  | { kind: 'cloud'; projectId: string | null };

const NOTICE =
  'gandi-studio opened this tab, and saving online is off here. 此页签由 gandi-studio 打开，已关闭云端保存。';
const NOTICE_STYLE = `position: fixed; z-index: 2147483647; left: 50%; bottom: 4px; transform: translateX(-50%);
  padding: 4px 12px; border-radius: 12px; background: #ffd35c; color: #222; font: 12px sans-serif; pointer-events: none`;

const findSaver = () =>
  findInComponents(({ stateNode }) => {
    const isSaver = ['tryToAutoSave', 'clearAutoSaveTimeout', 'storeProject'].every(
      (method) => typeof stateNode?.[method] === 'function',
    );
    return isSaver && 'isShowingSaveable' in Object(stateNode!.props) && (stateNode as unknown as Saver);
  });

const refuseUpload = () => Promise.reject(new Error(NOTICE));
let notice: HTMLElement | undefined;

function disarm(saver: Saver): void {
  notice ??= Object.assign(document.createElement('div'), { textContent: NOTICE, role: 'status', style: NOTICE_STYLE });
  if (!notice.isConnected) document.body.append(notice);
  if (saver.storeProject === refuseUpload) return;
  // Choosing another language makes a new saver of the same class.
  for (const holder of [saver, Object.getPrototypeOf(saver) as Saver]) {
    holder.storeProject = refuseUpload;
    holder.tryToAutoSave = holder.storeProjectThumbnail = () => {};
  }
  saver.clearAutoSaveTimeout();
}

/** Also turns saving off again in our own tab, should the editor have made a new saver. */
export function uploadsOf(page: Page): Uploads {
  const { teamworkManager } = page.host;
  if (teamworkManager || findInComponents(({ memoizedProps }) => memoizedProps?.teamworkManager))
    return { kind: 'room' };
  const saver = findSaver();
  if (!saver) return { kind: 'unknown' };
  if (page.ownTab) {
    disarm(saver);
    page.findVm()?.setCloudProvider(null);
    return { kind: 'turnedOff' };
  }
  // Only Gandi's plugin host can say that a tab is in no room.
  if (page.kind === 'gandi' && teamworkManager === undefined) return { kind: 'unknown' };
  const { canSave, canCreateNew, reduxProjectId } = saver.props;
  if (!canSave && !canCreateNew) return { kind: 'never' };
  const id = String(reduxProjectId ?? 0);
  return { kind: 'cloud', projectId: id === '0' ? null : id };
}

const WORK_ON_A_COPY = '"launch" with copy opens a local copy in a tab of its own, and "save" writes one to a file.';

/** Why a tab may not be edited. `cloud` is the one cloud project that the person has allowed. */
export function whyReadOnly(uploads: Uploads, cloud: string | undefined): string | undefined {
  switch (uploads.kind) {
    case 'never':
    case 'turnedOff':
      return undefined;
    case 'cloud':
      if (uploads.projectId === cloud) return undefined;
      return `This tab saves its project online by itself, and the right to edit that project in place has not been given. ${WORK_ON_A_COPY}`;
    case 'room':
      return `This tab is in a collaborative room, where an edit could leave the members with different projects. ${WORK_ON_A_COPY}`;
    case 'unknown':
      return `It cannot be told whether this tab uploads or shares its project. ${WORK_ON_A_COPY}`;
  }
}

/** Every method that changes the project calls this in the same task as the change. */
export function expectEditable(page: Page, cloud: string | undefined): void {
  const uploads = uploadsOf(page);
  const cause = whyReadOnly(uploads, cloud);
  if (cause) throw new GandiError('E_READ_ONLY', `Nothing was changed. ${cause}`, { uploads });
}

/** Only for a tab that was just opened for us. Saving is off from the moment at which the saver appears. */
export function claim(page: Page): void {
  page.ownTab = true;
  const look = () => uploadsOf(page).kind === 'turnedOff' && observer.disconnect();
  const observer = new MutationObserver(look);
  observer.observe(document, { childList: true, subtree: true });
  look();
}
