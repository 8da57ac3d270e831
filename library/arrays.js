// The methods of arrays. Each is written out where it is used, for that array. Places count from 1, as in Scratch.

/** What `for … of` and `...` use. */
export function each(items, visit) {
  for (let place = 1; place <= items.length; place++)
    visit(isGap(items, items.item(place)) ? undefined : items.item(place));
}

export function eachKey(items, visit) {
  for (let place = 1; place <= items.length; place++) visit(place - 1);
}

export function eachValue(items, visit) {
  each(items, visit);
}

export function eachEntry(items, visit) {
  for (let place = 1; place <= items.length; place++) {
    const entry = [place - 1, items.item(place)];
    visit(entry);
  }
}

/** The methods that take a function leave out gaps, and the items that it adds. */
export function forEach(items, visit) {
  const count = items.length;
  for (let place = 1; place <= count && place <= items.length; place++) {
    if (isGap(items, items.item(place))) continue;
    visit(items.item(place), place - 1, items);
  }
}

/** An index that may count from the end, within the array. */
function clamped(index, length) {
  return index <= -1 ? Math.max(length + Math.ceil(index), 0) : Math.min(Math.floor(Math.abs(index)), length);
}

export function push(items, ...added) {
  for (const item of added) items.add(item);
  return items.length;
}

export function pop(items) {
  const item = items[items.length - 1];
  items.delete(items.length);
  return item;
}

export function shift(items) {
  const item = items[0];
  items.delete(1);
  return item;
}

export function unshift(items, ...added) {
  let place = 0;
  for (const item of added) items.insert(++place, item);
  return items.length;
}

export function at(items, index) {
  return items[index <= -1 ? items.length + Math.ceil(index) : Math.max(index, 0)];
}

export function slice(items, start, end) {
  const result = [];
  const last = end === undefined ? items.length : clamped(end, items.length);
  for (let place = start === undefined ? 1 : clamped(start, items.length) + 1; place <= last; place++)
    result.add(items.item(place));
  return result;
}

/** What `[first, ...rest]` uses. */
export function restFrom(items, start) {
  return slice(items, start);
}

export function splice(items, start, count, ...added) {
  const first = clamped(start, items.length);
  const result = slice(items, first, count === undefined ? undefined : first + Math.max(count, 0));
  spliceAlone(items, first, count, ...added);
  return result;
}

/** As a statement, which needs no array of what was taken out. */
export function spliceAlone(items, start, count, ...added) {
  let place = clamped(start, items.length);
  if (count === 1) items.delete(place + 1);
  else
    for (let left = count === undefined ? items.length : count; left >= 1 && place < items.length; left--)
      items.delete(place + 1);
  for (const item of added) items.insert(++place, item);
}

export function toSpliced(items, start, count, ...added) {
  const result = slice(items);
  spliceAlone(result, start, count, ...added);
  return result;
}

export function concat(items, ...others) {
  const result = slice(items);
  for (const other of others) addFlat(result, other);
  return result;
}

function addFlat(items, given) {
  if (Array.isArray(given)) each(anArray(given), (item) => items.add(item));
  else items.add(noArray(given));
}

export function flat(items, depth) {
  if (depth !== undefined) refuse('flat takes one level at a time. Write flat(), or flat().flat().');
  const result = [];
  for (let place = 1; place <= items.length; place++) {
    if (isGap(items, items.item(place))) continue;
    addFlat(result, items.item(place));
  }
  return result;
}

export function flatMap(items, change) {
  const result = [];
  forEach(items, (item, index) => addFlat(result, change(item, index, items)));
  return result;
}

export function map(items, change) {
  const result = [];
  forEach(items, (item, index) => {
    if (isGap(items)) result.length = index;
    result.add(change(item, index, items));
  });
  return result;
}

export function filter(items, accepts) {
  const result = [];
  forEach(items, (item, index) => {
    if (accepts(item, index, items)) result.add(item);
  });
  return result;
}

export function find(items, accepts) {
  for (let place = 1; place <= items.length; place++) {
    const item = items.item(place);
    if (accepts(item, place - 1, items)) return item;
  }
  return undefined;
}

export function findIndex(items, accepts) {
  for (let place = 1; place <= items.length; place++)
    if (accepts(items.item(place), place - 1, items)) return place - 1;
  return -1;
}

export function findLast(items, accepts) {
  return items[findLastIndex(items, accepts)];
}

export function findLastIndex(items, accepts) {
  for (let place = items.length; place > 0; place--) if (accepts(items.item(place), place - 1, items)) return place - 1;
  return -1;
}

export function some(items, accepts) {
  for (let place = 1; place <= items.length; place++) {
    if (isGap(items, items.item(place))) continue;
    if (accepts(items.item(place), place - 1, items)) return true;
  }
  return false;
}

export function every(items, accepts) {
  for (let place = 1; place <= items.length; place++) {
    if (isGap(items, items.item(place))) continue;
    if (!accepts(items.item(place), place - 1, items)) return false;
  }
  return true;
}

function firstOf(value) {
  return value;
}

function firstPlace(items) {
  return isGap(items) ? findIndex(items, (item) => !isGap(items, item)) + 1 : 1;
}

export function reduce(items, combine, ...first) {
  const count = items.length;
  let total = first.length === 0 ? items.item(firstPlace(items)) : firstOf(...first);
  for (let place = first.length === 0 ? firstPlace(items) + 1 : 1; place <= count && place <= items.length; place++) {
    if (isGap(items, items.item(place))) continue;
    total = combine(total, items.item(place), place - 1, items);
  }
  return total;
}

export function reduceRight(items, combine, ...first) {
  let total = first.length === 0 ? items.item(items.length) : firstOf(...first);
  for (let place = items.length - (first.length === 0 ? 1 : 0); place > 0; place--) {
    if (isGap(items, items.item(place))) continue;
    total = combine(total, items.item(place), place - 1, items);
  }
  return total;
}

export function indexOf(items, item, start) {
  if (start === undefined) return items.itemNumber(item) - 1;
  else return findIndex(items, (other, index) => index >= clamped(start, items.length) && other === item);
}

export function lastIndexOf(items, item, start) {
  const last = start === undefined ? items.length : start < 0 ? items.length + start : start;
  return findLastIndex(items, (other, index) => index <= last && other === item);
}

export function includes(items, item, start) {
  return start === undefined ? items.contains(item) : indexOf(items, item, start) >= 0;
}

export function join(items, separator = ',') {
  let text = '';
  for (let place = 1; place <= items.length; place++) {
    if (place > 1 && separator !== '') text += `${separator}`;
    text += `${items.item(place) ?? ''}`;
  }
  return text;
}

export function toString(items) {
  return join(items);
}

export function reverse(items) {
  for (let low = 1, high = items.length; low < high; low++, high--) {
    const item = items.item(low);
    items.replace(low, items.item(high));
    items.replace(high, item);
  }
  return items;
}

export function toReversed(items) {
  return reverse(slice(items));
}

export function fill(items, item, start, end) {
  const last = end === undefined ? items.length : clamped(end, items.length);
  for (let place = start === undefined ? 1 : clamped(start, items.length) + 1; place <= last; place++)
    items.replace(place, item);
  return items;
}

export function withItem(items, index, item) {
  const result = slice(items);
  result[index < 0 ? result.length + index : index] = item;
  return result;
}

/** The letter in front keeps Scratch from comparing the texts as numbers. */
function comesBefore(item, other, compare) {
  return (
    item !== undefined &&
    (other === undefined || (compare === undefined ? `x${item}` < `x${other}` : Number(compare(item, other)) < 0))
  );
}

/** Stable, by binary insertion. */
export function sort(items, compare) {
  for (let next = 2; next <= items.length; next++) {
    const item = items.item(next);
    let low = 1;
    let high = next;
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      const other = items.item(middle);
      if (comesBefore(item, other, compare)) high = middle;
      else low = middle + 1;
    }
    if (low < next) {
      items.delete(next);
      items.insert(low, item);
    }
  }
  return items;
}

export function toSorted(items, compare) {
  return sort(slice(items), compare);
}

export function keys(items) {
  const result = [];
  eachKey(items, (index) => result.add(index));
  return result;
}

export function values(items) {
  return slice(items);
}

export function entries(items) {
  const result = [];
  eachEntry(items, (entry) => result.add(entry));
  return result;
}
