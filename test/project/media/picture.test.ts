import { createCanvas } from '@napi-rs/canvas';
import { expect, it } from 'vitest';
import { pictureSize } from '../../../src/project/media/picture.ts';
import { sniff } from '../../../src/project/media/sniff.ts';

const png = createCanvas(30, 20).toBuffer('image/png');
const jpeg = createCanvas(30, 20).toBuffer('image/jpeg');
const sized = (width: number, height: number) => ({ width, height, centerX: width / 2, centerY: height / 2 });
const svgSize = (text: string) => pictureSize(Buffer.from(text));

it('tells pictures apart by their bytes', () => {
  const files = [png, jpeg, '<svg/>', '<html><svg/></html>', 'GIF89a', ''];
  expect(files.map((file) => sniff(Buffer.from(file)))).toEqual(['png', 'jpg', 'svg', undefined, undefined, undefined]);
});

it('measures a PNG and a JPEG', () => {
  expect([pictureSize(png), pictureSize(jpeg)]).toEqual([sized(30, 20), sized(30, 20)]);
});

it('measures a photo taken sideways as it is shown', () => {
  const quarterTurn = Buffer.from('ffe100224578696600004d4d002a00000008000101120003000000010006000000000000', 'hex');
  expect(pictureSize(Buffer.concat([jpeg.subarray(0, 2), quarterTurn, jpeg.subarray(2)]))).toEqual(sized(20, 30));
});

it('gives no size for a bitmap that is cut off', () => {
  expect([pictureSize(png.subarray(0, 18)), pictureSize(jpeg.subarray(0, 30))]).toEqual([undefined, undefined]);
});

it.each([
  ['its viewBox, not its width and height', '<svg width="400" height="200" viewBox="0 0 40 20">', sized(40, 20)],
  ['width and height with no viewBox', "<svg stroke-width='9' width='40px' height = '20'>", sized(40, 20)],
  ['units, at 96 pixels an inch', '<svg width="1in" height="36pt">', sized(96, 48)],
  [
    'its root after a prologue',
    '\ufeff<?xml version="1.0"?>\r\n<!-- <svg viewBox="0 0 1 1"> --><!DOCTYPE svg [<!ENTITY a "b">]>\n<svg id="a>b"\r\nviewBox="0,0, 40,20">',
    sized(40, 20),
  ],
  ['nothing, when it is empty', '<svg viewBox="0 0 0 0"/>', sized(0, 0)],
])('sizes an SVG by %s', (_, text, size) => {
  expect(svgSize(text)).toEqual(size);
});

it('centres an SVG in its own coordinates', () => {
  expect(svgSize('<svg viewBox="-20 100 40 20">')).toEqual({ width: 40, height: 20, centerX: 0, centerY: 110 });
});

it.each(['<svg><rect width="9" height="9"/></svg>', '<svg width="100%" height="100%">', '<svg viewBox="0 0 9">'])(
  'gives no size for %s',
  (text) => expect(svgSize(text)).toBeUndefined(),
);
