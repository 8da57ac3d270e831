// The page keeps its own lease, since its clients may work in different folders.
import type { Holder } from '../../workspace/lease.ts';
import type { Page } from './page.ts';

let current: Holder | undefined;

export const leaseHolder = (): Holder | undefined => current;

export function lease(_page: Page, { holder }: { holder?: Holder }): void {
  current = holder;
}
