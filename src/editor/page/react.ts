// Only TurboWarp puts its VM on `window`. All three editors are React pages, whose components hold what we need.
import type { Vm } from './vm.ts';

export interface Fiber {
  child?: Fiber | null;
  sibling?: Fiber | null;
  memoizedProps?: Record<string, unknown> | null;
  stateNode?: Record<string, unknown> | null;
}

export interface Redux {
  getState(): { scratchGui?: { vm?: Vm; projectTitle?: string; projectState?: { loadingState?: string } } };
}

/** Editors mount close to the top of the page. A selector would go through every block that is drawn. */
function containers(): Element[] {
  const top = [...(document.body?.children ?? [])];
  const named = ['root', 'app'].flatMap((id) => document.getElementById(id) ?? []);
  return [...new Set([...top.flatMap((element) => [element, ...element.children]), ...named])];
}

function rootOf(element: Element): Fiber | undefined {
  type Root = { current?: Fiber };
  const holder = element as unknown as Record<string, { stateNode?: Root; _internalRoot?: Root } | undefined>;
  const key = Object.keys(holder).find((name) => name.startsWith('__reactContainer'));
  return (holder._reactRootContainer?._internalRoot ?? (key ? holder[key]?.stateNode : undefined))?.current;
}

/** The first thing that `pick` finds in a component, from the top down. */
export function findInComponents<Found>(pick: (fiber: Fiber) => Found | undefined | null | false): Found | undefined {
  const queue = containers().flatMap((element) => rootOf(element) ?? []);
  for (const fiber of queue) {
    const found = pick(fiber);
    if (found) return found;
    for (let child = fiber.child; child; child = child.sibling) queue.push(child);
  }
  return undefined;
}

export const findRedux = (): Redux | undefined =>
  findInComponents(({ memoizedProps }) => {
    const store = memoizedProps?.store as Partial<Redux> | undefined;
    return store?.getState?.()?.scratchGui && (store as Redux);
  });

const asVm = (value: unknown) => ((value as Partial<Vm> | undefined)?.runtime?.targets ? (value as Vm) : undefined);

export const findVm = (): Vm | undefined =>
  asVm(findRedux()?.getState().scratchGui?.vm) ??
  asVm((globalThis as { vm?: unknown }).vm) ??
  findInComponents(({ memoizedProps }) => asVm(memoizedProps?.vm));
