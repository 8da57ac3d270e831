import { crc32, deflateSync } from 'node:zlib';
import { canvas } from './native.ts';

/** Opaque RGBA pixels, in rows from the top. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8Array;
}

const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const JPEG_QUALITY = 85;

export function encodePicture(picture: Picture, format: 'png' | 'jpeg'): Uint8Array {
  return format === 'png' ? encodePng(picture) : encodeJpeg(picture);
}

/** Written here because libraries spend several times as long choosing filters and squeezing. */
function encodePng({ width, height, data }: Picture): Uint8Array {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const stride = 4 * width;
  const rows = new Uint8Array((stride + 1) * height);
  for (let y = 0; y < height; y++) rows.set(data.subarray(y * stride, (y + 1) * stride), y * (stride + 1) + 1);
  const packed = deflateSync(rows, { level: 1, chunkSize: 2 ** 17 });
  return Buffer.concat([PNG_SIGNATURE, chunk('IHDR', header), chunk('IDAT', packed), chunk('IEND', Buffer.alloc(0))]);
}

function chunk(type: string, body: Buffer): Buffer {
  const bytes = Buffer.alloc(body.length + 12);
  bytes.writeUInt32BE(body.length);
  bytes.write(type, 4);
  body.copy(bytes, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

function encodeJpeg({ width, height, data }: Picture): Uint8Array {
  const { createCanvas, ImageData } = canvas();
  const sheet = createCanvas(width, height);
  sheet.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  return sheet.encodeSync('jpeg', JPEG_QUALITY);
}
