// Keeps a folder of Python's in IndexedDB, block by block. A save is one transaction, so the disk
// always holds the files as they stood between two requests.
const BLOCK = 32 * 1024;
const STORE = "blocks";

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function blocksOf(content) {
  const count = Math.ceil(content.length / BLOCK);
  return Array.from({ length: count }, (_, n) => content.subarray(n * BLOCK, (n + 1) * BLOCK));
}

function same(one, other) {
  if (one.length !== other.length) return false;
  const [a, b] = [one, other].map((each) => new DataView(each.buffer, each.byteOffset));
  let at = 0;
  for (; at + 4 <= one.length; at += 4) if (a.getInt32(at, true) !== b.getInt32(at, true)) return false;
  for (; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

export class Disk {
  #saved = new Map(); // The blocks of each file, as the disk has them.

  static async open(name, FS, folder) {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const disk = Object.assign(new Disk(), { FS, folder, database: await resultOf(opening) });
    await disk.#load();
    return disk;
  }

  async #load() {
    const store = this.database.transaction(STORE).objectStore(STORE);
    const [keys, blocks] = await Promise.all([store.getAllKeys(), store.getAll()].map(resultOf));
    keys.forEach(([name, n], at) => {
      if (!this.#saved.has(name)) this.#saved.set(name, []);
      this.#saved.get(name)[n] = blocks[at];
    });
    this.FS.mkdir(this.folder);
    for (const [name, parts] of this.#saved) {
      this.FS.writeFile(this.#path(name), new Uint8Array(await new Blob(parts).arrayBuffer()));
      this.FS.chmod(this.#path(name), 0o600);
      this.#markSaved(name, parts);
    }
  }

  // After a failure, the next save has the same to do.
  async save() {
    const files = this.#changedFiles().map((name) => [name, this.#blocksNow(name)]);
    if (!files.length) return;
    const transaction = this.database.transaction(STORE, "readwrite", { durability: "strict" });
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("The save was cut short"));
      try {
        for (const [name, blocks] of files) this.#write(transaction.objectStore(STORE), name, blocks);
      } catch (error) {
        transaction.abort();
        reject(error);
      }
    });
    for (const [name, blocks] of files) {
      if (this.#exists(name)) this.#markSaved(name, blocks);
      else this.#saved.delete(name);
    }
  }

  #changedFiles() {
    // SQLite makes its -shm file again from the others.
    const present = this.FS.readdir(this.folder).filter((name) => !/^\.\.?$|-shm$/.test(name));
    const written = present.filter((name) => +this.FS.stat(this.#path(name)).mtime);
    return [...written, ...[...this.#saved.keys()].filter((name) => !present.includes(name))];
  }

  // A block that has not changed is the very one that was saved.
  #blocksNow(name) {
    const blocks = this.#exists(name) ? blocksOf(this.FS.readFile(this.#path(name))) : [];
    const saved = this.#saved.get(name) ?? [];
    return blocks.map((block, n) => (saved[n] && same(block, saved[n]) ? saved[n] : block.slice()));
  }

  #write(store, name, blocks) {
    const saved = this.#saved.get(name) ?? [];
    blocks.forEach((block, n) => block === saved[n] || store.put(block, [name, n]));
    store.delete(IDBKeyRange.bound([name, blocks.length], [name, Infinity]));
  }

  // Any write gives the file a time again, even within the same millisecond.
  #markSaved(name, blocks) {
    this.#saved.set(name, blocks);
    this.FS.utime(this.#path(name), 0, 0);
  }

  #exists(name) {
    return this.FS.analyzePath(this.#path(name)).exists;
  }

  #path(name) {
    return `${this.folder}/${name}`;
  }
}
