// The functions of Array and Object. Each is written out where it is used.

export function filledArray(length, item) {
  const result = [];
  for (let turn = 1; turn <= length; turn++) result.add(item);
  return result;
}

/** `Array(5).fill(0)` and `Array.from({ length: 5 }, …)` never hold undefined, so they are not made in two steps. */
export function arrayOfLength(length, make) {
  const result = [];
  for (let index = 0; index <= length - 1; index++) result.add(make === undefined ? undefined : make(undefined, index));
  return result;
}

export function Array_from(items, change) {
  const result = [];
  for (const item of items) result.add(change === undefined ? item : change(item, result.length));
  return result;
}

export function Object_values(record) {
  const result = [];
  for (const key of Object.keys(record)) result.add(surely(record[key]));
  return result;
}

export function Object_entries(record) {
  const result = [];
  for (const key of Object.keys(record)) result.add([key, surely(record[key])]);
  return result;
}

export function isKeyOf(key, record) {
  return Object.keysAndMethods(record).includes(key);
}

export function Object_hasOwn(record, key) {
  return Object.keys(record).includes(key);
}

export function Object_fromEntries() {
  return refuse("A record's keys are fixed when it is written. For keys that vary, use new Map(entries).");
}
