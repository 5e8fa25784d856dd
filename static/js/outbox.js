// Keeps entries on this device until the site has taken them. designlab/web/offline/entries.py is
// the other end, and makes it safe to send one from any tab, any number of times.
// The service worker loads this too, so nothing here touches a page.
"use strict";

// A crowded hall's Wi-Fi hangs more often than it fails.
async function fetchWithin(ms, address, options = {}) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), ms);
  try {
    const answer = await fetch(address, { cache: "no-store", ...options, signal: controller.signal });
    await answer.clone().arrayBuffer();
    return answer;
  } finally {
    clearTimeout(timer);
  }
}

const outbox = (() => {
  const ASKING_MS = 8000;
  const SENDING_MS = 15_000;
  const BYTES_PER_MS = 50;
  const AT_ONCE_MS = 60_000;
  const RECEIPT_MS = 24 * 60 * 60 * 1000;
  // Photos lie apart, so that listing the entries does not read them. A receipt tells a page that
  // another tab has sent its entry.
  const STORES = ["entries", "files", "receipts"];
  let turn = Promise.resolve();

  // Opened for each use, because iOS drops the connections of a page that is in the background.
  function inStores(mode, act) {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open("outbox", 1);
      opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
      opening.onerror = () => reject(opening.error);
      opening.onsuccess = () => {
        try {
          const transaction = opening.result.transaction(STORES, mode, { durability: "strict" });
          const request = act(...STORES.map((name) => transaction.objectStore(name)));
          transaction.oncomplete = () => resolve(request?.result);
          transaction.onabort = () => reject(transaction.error);
        } catch (error) {
          reject(error);
        }
        opening.result.close();
      };
    });
  }

  const all = async () => (await inStores("readonly", (entries) => entries.getAll()).catch(() => [])).sort((a, b) => a.at - b.at);
  const find = async (id) => (await all()).find((entry) => entry.id === id);
  const filesOf = ({ id }) => inStores("readonly", (_, files) => files.get(id));
  const remove = ({ id }) => inStores("readwrite", (...stores) => stores.forEach((store) => store.delete(id)));
  const put = (entry, files) => inStores("readwrite", (entries, store) => (store.put(files, entry.id), entries.put(entry, entry.id)));

  // Another tab may have sent or discarded it meanwhile, and it must not come back.
  const amend = ({ id }, changes) =>
    inStores("readwrite", (entries) => {
      entries.get(id).onsuccess = ({ target: { result } }) => result && entries.put({ ...result, ...changes }, id);
    });

  const receiptOf = ({ id }) => inStores("readonly", (_, __, receipts) => receipts.get(id)).catch(() => null);
  const noteSent = ({ id }, { address }) =>
    inStores("readwrite", (entries, files, receipts) => {
      entries.delete(id);
      files.delete(id);
      receipts.put({ id, address, at: Date.now() }, id);
      receipts.getAll().onsuccess = ({ target: { result } }) => result.forEach((old) => Date.now() - old.at > RECEIPT_MS && receipts.delete(old.id));
    });

  // Who is signed in now, with a fresh token. Nothing, if the site cannot be reached.
  const sender = () => fetchWithin(ASKING_MS, "/outbox/sender/").then((answer) => answer.json()).catch(() => null);

  const fileOf = ({ bytes, name, type }) => new File([bytes], name, { type });

  function fieldsOf(entry, token) {
    const day = Date.now() - entry.at > AT_ONCE_MS ? entry.day : "";
    const added = { csrfmiddlewaretoken: token, outbox_entry: entry.id, outbox_account: entry.account, outbox_day: day };
    return [...entry.fields, ...Object.entries(added)];
  }

  async function deliver(entry, files, token, isAttended) {
    const body = new FormData();
    for (const [name, value] of fieldsOf(entry, token)) body.append(name, value);
    for (const file of files) body.append(file.field, fileOf(file));
    if (!isAttended) body.append("outbox_unattended", "on");
    // Each failure allows longer, so that photos get through a slow line in the end.
    const bytes = files.reduce((sum, file) => sum + file.bytes.byteLength, 0);
    const patience = SENDING_MS + (bytes / BYTES_PER_MS) * Math.min(1 + (entry.failures ?? 0), 8);
    const request = { method: "POST", body, headers: { Accept: "application/json" } };
    const answer = await fetchWithin(patience, entry.address, request).catch(() => null);
    if (!answer) return { outcome: "no signal" };
    if (answer.status === 413) return { outcome: "refused", reason: "Its files are too large to send." };
    if (answer.status === 400) return { outcome: "refused", reason: "The site could not read it." };
    const result = await answer.json().catch(() => null);
    return result?.outcome ? result : { outcome: "later", reason: "The site cannot take it just now." };
  }

  async function settle(entry, result) {
    if (result.outcome === "saved") return noteSent(entry, result);
    if (result.outcome === "refused") return amend(entry, { refusal: result });
    return amend(entry, { delay: result.reason, failures: (entry.failures ?? 0) + 1 });
  }

  async function sendInOrder({ unstored, isAttended, told }) {
    const entries = await all();
    // One that the device refused to store is sent straight from its page.
    if (unstored) entries.push(unstored.entry);
    const due = entries.filter((entry) => !entry.refusal);
    if (!due.length) return { isDone: true };
    const from = await sender();
    const unsent = new Set(entries.map(({ id }) => id));
    // Plays keep their order. A photo that is slow to go holds up only other notes.
    const heldUp = new Set();
    let isDone = true;
    for (const entry of due) {
      let result = { outcome: "no signal" };
      if (from && entry.account && entry.account !== from.account) result = { outcome: "signed out" };
      else if (unsent.has(entry.after)) result = { outcome: "later" };
      else if (from && !heldUp.has(entry.kind)) {
        const files = entry === unstored?.entry ? unstored.files : await filesOf(entry).catch(() => null);
        if (!files) continue;
        result = await deliver(entry, files, from.token, isAttended?.(entry));
        await settle(entry, result).catch(() => null);
      }
      if (result.outcome === "saved") unsent.delete(entry.id);
      if (result.outcome === "no signal") heldUp.add(entry.kind);
      isDone &&= !["no signal", "later"].includes(result.outcome);
      told?.(entry, result);
    }
    return { isDone, from };
  }

  const send = (options = {}) => (turn = turn.catch(() => null).then(() => sendInOrder(options)));

  return { all, find, put, amend, remove, receiptOf, filesOf, fileOf, fieldsOf, sender, send };
})();
