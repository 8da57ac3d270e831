// Map and Set, as lists that Scratch searches. Their methods are written out where they are used.
// Each entry has a serial number, by which a loop finds its place again after entries have been deleted.

function eachPlace(serials, visit) {
  'inline';
  for (let place = 1; place <= serials.length; place++) {
    const serial = serials.item(place);
    visit(place);
    while (place > serials.length || (place > 0 && serials.item(place) > serial)) place--;
  }
}

export class Map {
  #keys = [];
  #values = [];
  #serials = [];
  #count = 0;

  constructor(entries) {
    if (entries !== undefined) for (const [key, value] of entries) this.set(key, value);
  }

  get size() {
    return this.#keys.length;
  }

  has(key) {
    return this.#keys.contains(key);
  }

  get(key) {
    return this.#values[this.#keys.itemNumber(key) - 1];
  }

  set(key, value) {
    const place = this.#keys.itemNumber(key);
    if (place > 0) this.#values.replace(place, value);
    else {
      this.#values.add(value);
      this.#serials.add(++this.#count);
      this.#keys.add(key);
    }
    return this;
  }

  delete(key) {
    const place = this.#keys.itemNumber(key);
    this.#keys.delete(place);
    this.#values.delete(place);
    this.#serials.delete(place);
    return place > 0;
  }

  clear() {
    this.#keys.clear();
    this.#values.clear();
    this.#serials.clear();
  }

  forEach(visit) {
    eachPlace(this.#serials, (place) => visit(this.#values.item(place), this.#keys.item(place), this));
  }

  eachKey(visit) {
    this.forEach((value, key) => visit(key));
  }

  eachValue(visit) {
    this.forEach((value) => visit(value));
  }

  eachEntry(visit) {
    this.forEach((value, key) => {
      const entry = [key, value];
      visit(entry);
    });
  }

  each(visit) {
    this.eachEntry(visit);
  }

  keys() {
    return this.#keys.slice();
  }

  values() {
    return this.#values.slice();
  }

  entries() {
    return [...this];
  }
}

export class Set {
  #items = [];
  #serials = [];
  #count = 0;

  constructor(items) {
    if (items !== undefined) for (const item of items) this.add(item);
  }

  get size() {
    return this.#items.length;
  }

  has(item) {
    return this.#items.contains(item);
  }

  add(item) {
    if (!this.#items.contains(item)) {
      this.#serials.add(++this.#count);
      this.#items.add(item);
    }
    return this;
  }

  delete(item) {
    const place = this.#items.itemNumber(item);
    this.#items.delete(place);
    this.#serials.delete(place);
    return place > 0;
  }

  clear() {
    this.#items.clear();
    this.#serials.clear();
  }

  each(visit) {
    eachPlace(this.#serials, (place) => visit(this.#items.item(place)));
  }

  eachKey(visit) {
    this.each(visit);
  }

  eachValue(visit) {
    this.each(visit);
  }

  forEach(visit) {
    this.each((item) => visit(item, item, this));
  }

  keys() {
    return this.#items.slice();
  }

  values() {
    return this.#items.slice();
  }

  entries() {
    return this.#items.map((item) => [item, item]);
  }
}
