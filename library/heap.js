// Memory for the records and arrays that need more than a list or variables of their own. An object is the number of
// a row. The compiler supplies the lists and variables, and the functions that depend on the fields.
//
// A row is free when its stamp is below `floor`. Taking a row stamps it with `now`. A round of collecting raises
// `now`, stamps all that can be reached with `now + 1`, and only then raises `floor`. So a round that is cut short does
// no harm. Scratch may run other scripts at any loop or call, and a round that they broke into is given up by
// setting `round` to 0.

function newRow() {
  cursor += 1;
  while (stamps.item(cursor) >= floor) cursor += 1;
  if (cursor > stamps.length) {
    if (spent > budget) {
      spent = 0;
      collect();
      newRow();
      return;
    }
    if (stamps.length > 199000) outOfMemory();
    addRow();
    cursor = stamps.length;
  }
  stamps.replace(cursor, now);
  spent += 1;
}

function keepRow(row, mark) {
  if (stamps.item(row) < mark && stamps.item(row) > 0) {
    stamps.replace(row, mark);
    work += 1;
    follow(row);
  }
}

// An array's row owns a stretch of `items`, with room for 2 ** rank of them. Rows of one rank form a chain.
function newArray(kind, rank, room) {
  while (stamps.item(cursors.item(rank)) >= floor) cursors.replace(rank, nexts.item(cursors.item(rank)));
  made = cursors.item(rank);
  if (made == 0) {
    if (spent > budget) {
      spent = 0;
      collect();
      newArray(kind, rank, room);
      return;
    }
    while (items.length < used + room) {
      if (used + room > 200000) outOfMemory();
      items.add('');
    }
    addRow();
    homes.add(used);
    used += room;
    nexts.add(firsts.item(rank));
    made = stamps.length;
    firsts.replace(rank, made);
  }
  stamps.replace(made, now);
  kinds.replace(made, kind);
  lengths.replace(made, 0);
  starts.replace(made, homes.item(made));
  rooms.replace(made, room);
  spares.replace(made, 0);
  spent += room;
}

function keepArray(array, mark) {
  if (stamps.item(array) < mark && stamps.item(array) > 0) {
    stamps.replace(array, mark);
    work += rooms.item(array);
    if (stamps.item(spares.item(array)) < mark) stamps.replace(spares.item(array), mark - 1);
    if (kinds.item(array) > 0) pending.add(array);
  }
}

// An array that is full borrows the stretch of a larger, spare one. Should a round end meanwhile, the spare is lost.
function grow(array) {
  const room = rooms.item(array);
  newArray(0, Math.round(Math.log(room) / Math.LN2) + 1, room * 2);
  const spare = made;
  const since = floor;
  for (let place = 1; place <= room && floor == since; place++)
    items.replace(starts.item(spare) + place, items.item(starts.item(array) + place));
  if (floor == since && rooms.item(array) == room) {
    starts.replace(array, starts.item(spare));
    rooms.replace(array, room * 2);
    spares.replace(array, spare);
    stamps.replace(spare, now);
  }
}

// Adding 0 keeps null, whose length and room are both empty text, from looking full.
function push(array, item) {
  while (lengths.item(array) + 0 == rooms.item(array)) grow(array);
  lengths.replace(array, lengths.item(array) + 1);
  items.replace(starts.item(array) + lengths.item(array), item);
}

function remove(array, at) {
  if (at < 1 || at > lengths.item(array)) return;
  for (let place = at; place < lengths.item(array); place++)
    items.replace(starts.item(array) + place, items.item(starts.item(array) + place + 1));
  if (lengths.item(array) > 0) lengths.replace(array, lengths.item(array) - 1);
}

function insert(array, at, item) {
  if (at < 1 || at > lengths.item(array) + 1) return;
  push(array, item);
  for (let place = lengths.item(array); place > at; place--)
    items.replace(starts.item(array) + place, items.item(starts.item(array) + place - 1));
  items.replace(starts.item(array) + at, item);
}

function search(array, item) {
  for (let place = 1; place <= lengths.item(array); place++)
    if (items.item(starts.item(array) + place) == item) return place;
  return 0;
}

function finish(mark) {
  if (round > 0 && round + 1 == mark && marking == 0) {
    floor = now;
    budget = work + 200;
    if (budget > 30000) budget = 30000;
    round = 0;
    rewind();
  }
}

// The message reaches a script that gives the round up. That script can only run in time if Scratch breaks in.
function collectAtOnce() {
  now += 2;
  round = now;
  work = 0;
  if (hasRivals) broadcast('memory check');
  complete(now + 1);
}

function complete(mark) {
  markAll(mark);
  finish(mark);
}

// A sprite cannot read what other sprites and clones hold, so for what they share, each marks its own in turn.
function startRound() {
  now += 2;
  round = now;
  work = 0;
  if (marking == 1) round = 0;
  marking = 0;
  broadcast('memory mark');
}

function markOwn() {
  if (marking == 1) round = 0;
  if (round > 0) {
    marking = 1;
    markAll(now + 1);
    marking = 0;
  }
}

function rewindChains() {
  for (let rank = 1; rank <= firsts.length; rank++) cursors.replace(rank, firsts.item(rank));
}
