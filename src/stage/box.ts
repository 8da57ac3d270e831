/** A rectangle in stage coordinates, where y grows upwards. */
export interface Box {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

export const centredBox = (width: number, height: number): Box => ({
  left: -width / 2,
  right: width / 2,
  bottom: -height / 2,
  top: height / 2,
});

/** Boxes that share only an edge meet too. */
export const meet = (a: Box, b: Box): boolean =>
  a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;

export const hasArea = (box: Box): boolean => box.left < box.right && box.bottom < box.top;

export const intersection = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  right: Math.min(a.right, b.right),
  bottom: Math.max(a.bottom, b.bottom),
  top: Math.min(a.top, b.top),
});

export const union = (a: Box, b: Box): Box => ({
  left: Math.min(a.left, b.left),
  right: Math.max(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
  top: Math.max(a.top, b.top),
});

/** Grows a box to whole pixels. */
export const snapped = (box: Box): Box => ({
  left: Math.floor(box.left),
  right: Math.ceil(box.right),
  bottom: Math.floor(box.bottom),
  top: Math.ceil(box.top),
});
