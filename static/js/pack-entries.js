// The plays and responses typed into a tester pack. Each has a key of its own in the browser's
// storage, so that two tabs do not overwrite each other.
"use strict";

function packEntries(version, { onNotKept, onChangeElsewhere }) {
  const prefix = `designlab-pack:${version}:`;
  // Also all there is where a browser gives a file no storage.
  const known = new Map();

  function withStorage(act) {
    try {
      act(localStorage);
    } catch {
      onNotKept();
    }
  }

  function load(key, text) {
    if (!key?.startsWith(prefix)) return;
    const id = key.slice(prefix.length);
    if (text) known.set(id, JSON.parse(text));
    else known.delete(id);
  }

  function put(entry) {
    known.set(entry.id, entry);
    withStorage((storage) => storage.setItem(prefix + entry.id, JSON.stringify(entry)));
  }

  withStorage((storage) => {
    for (const key of Object.keys(storage)) load(key, storage.getItem(key));
  });
  addEventListener("storage", ({ key, newValue }) => {
    load(key, newValue);
    onChangeElsewhere();
  });

  return {
    put,
    get: (id) => known.get(id),
    all: (kind) => [...known.values()].filter((each) => each.kind === kind).sort((a, b) => a.begun - b.begun),
    begin(kind, details) {
      const id = Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");
      return { id, kind, at: 0, begun: Date.now(), fields: {}, ...details };
    },
    // A later state must have a later time, even if the clock has been put back.
    change: (entry, changes) => put({ ...entry, ...changes, at: Math.max(Math.floor(Date.now() / 1000), entry.at + 1) }),
    remove(id) {
      known.delete(id);
      withStorage((storage) => storage.removeItem(prefix + id));
    },
  };
}
