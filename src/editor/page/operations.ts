// Every request that changes the project is an operation, so that its caller can find out later what became of it.
import { GandiError } from '../../base/errors.ts';
import { editedMeanwhile } from '../change.ts';
import { fromBase64 } from './bytes.ts';
import type { Page } from './page.ts';
import { assetsOf, view } from './project.ts';
import { expectEditable } from './saver.ts';

/** What a request was based on, and what it may do. */
export interface Terms {
  operationId: string;
  generation: string;
  base: string;
  /** In milliseconds since 1970. Nothing begins after it, since the caller has stopped waiting. */
  deadline: number;
  /** The cloud project that the person has allowed us to edit. */
  cloud?: string;
  /** Third-party extensions that the project uses and nobody has approved. They must be loaded already. */
  unapproved: string[];
}

export interface Outcome {
  operationId: string;
  /** Until it is `loading`, nothing has changed. An edit that broke off half way is `undoing`, and then `failed`. */
  state: 'preparing' | 'loading' | 'undoing' | 'completed' | 'failed' | 'cancelled';
  error?: string;
  /** It failed, and the earlier project could not be put back. */
  lostProject?: true;
}

export interface Operation extends Outcome {
  replacesProject?: true;
  pieces: Map<string, string[]>;
}

const KEPT_OPERATIONS = 50;
const operations = new Map<string, Operation>();

export function operationOf(operationId: string): Operation {
  if (!operations.has(operationId)) operations.set(operationId, { operationId, state: 'preparing', pieces: new Map() });
  if (operations.size > KEPT_OPERATIONS) operations.delete(operations.keys().next().value!);
  return operations.get(operationId)!;
}

const outcomeOf = ({ pieces, replacesProject, ...outcome }: Operation): Outcome => outcome;

export const replacements = (): Outcome[] => [...operations.values()].filter((it) => it.replacesProject).map(outcomeOf);

export function finish(operation: Operation, error?: unknown): void {
  operation.pieces.clear();
  if (operation.state === 'cancelled') return;
  operation.state = error === undefined ? 'completed' : 'failed';
  if (error !== undefined) operation.error = error instanceof Error ? error.message : String(error);
  if (error instanceof GandiError && error.details?.outcome === 'unknown') operation.lostProject = true;
}

/** Takes the next pieces of files that an operation will need. */
export function upload(_page: Page, given: { operationId: string; pieces: [name: string, base64: string][] }): void {
  const { pieces } = operationOf(given.operationId);
  for (const [name, piece] of given.pieces) pieces.set(name, [...(pieces.get(name) ?? []), piece]);
}

/** The editor's own files, and those that were uploaded. */
export const filesFor = (page: Page, { pieces }: Operation): Map<string, Uint8Array> =>
  new Map([...assetsOf(page.vm), ...[...pieces].map(([name, parts]) => [name, fromBase64(parts)] as const)]);

/** Cancels an operation that has changed nothing yet, and says how it stands. A page that was reloaded cannot say. */
export function settle(
  page: Page,
  { operationId, generation }: Pick<Terms, 'operationId' | 'generation'>,
): Outcome | null {
  if (!operations.has(operationId) && generation !== page.generation) return null;
  const operation = operationOf(operationId);
  if (operation.state === 'preparing') operation.state = 'cancelled';
  operation.pieces.clear();
  return outcomeOf(operation);
}

/** Runs `work` in the same task in which all of a request's terms are found to hold. */
export function onTerms<Result>(page: Page, terms: Terms, work: () => Result): Promise<Result> {
  return page.whenReady(terms.deadline - Date.now(), () => {
    if (operationOf(terms.operationId).state !== 'preparing' || Date.now() > terms.deadline)
      throw new GandiError('E_CANCELLED', 'The request was given up before it changed anything.');
    page.expectGeneration(terms.generation);
    expectEditable(page, terms.cloud);
    const missing = terms.unapproved.filter((id) => !page.vm.extensionManager.isExtensionLoaded(id));
    if (missing.length) {
      throw new GandiError(
        'E_UNSUPPORTED',
        `The editor would fetch and run third-party code for ${missing.join(', ')}, so nothing was changed. Install that extension in the editor first.`,
      );
    }
    if (view(page).base !== terms.base) throw editedMeanwhile();
    return work();
  });
}
