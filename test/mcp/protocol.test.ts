import { expect, onTestFinished, test, vi } from 'vitest';
import { portable } from '../../src/mcp/portable.ts';
import { reporter } from '../../src/mcp/progress.ts';
import { listedSchema } from '../../src/tools/core/listing.ts';
import { TOOLS } from '../../src/tools/index.ts';

test('no listed schema has a list of types, an array without items or an object without properties', () => {
  const faults: unknown[] = [];
  const schemas = TOOLS.filter(({ command }) => !command.only).map((tool) => portable(listedSchema(tool)));
  JSON.stringify(schemas, (_, part) => {
    const { type, items, properties } = Object(part);
    if (Array.isArray(type) || (type === 'array' && !items) || (type === 'object' && !properties)) faults.push(part);
    return part;
  });
  expect(faults).toEqual([]);
});

test('a long call is heard from within every minute, always with higher progress, and not after its end', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const heard: { progress: number; message?: string }[] = [];
  const { progress, tell, end } = reporter((report) => heard.push(report));
  progress(2, 3);
  progress(1, 3);
  tell('godot: test');
  vi.advanceTimersByTime(59_000);
  expect(heard.length).toBeGreaterThan(3);
  expect(heard.at(-1)!.message).toBe('godot: test');
  expect(heard.filter((report, at) => report.progress <= (heard[at - 1]?.progress ?? 0))).toEqual([]);
  end();
  expect(vi.getTimerCount()).toBe(0);
});
