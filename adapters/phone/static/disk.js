// Keeps a folder of Python's in IndexedDB, block by block. A save is one transaction, so the disk
// always holds the files as they stood between two requests.
const BLOCK = 32 * 1024;
const STORE = "blocks";
const SAVES = "saves"; // The one key that is not a block's. It counts the saves.
const BLOCKS = IDBKeyRange.lowerBound([]);

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const from = (name, block) => IDBKeyRange.bound([name, block], [name, Infinity]);

function* blocksBetween(start, end) {
  for (let n = Math.floor(start / BLOCK); n * BLOCK < end; n++) yield n;
}

export class Disk {
  #saves;
  #saved = new Map(); // The file that stood under each name when it was last saved.
  #written = new WeakMap(); // The blocks of each file that have been written since.

  static async open(name, FS, folder) {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const disk = Object.assign(new Disk(), { FS, folder, database: await resultOf(opening) });
    await disk.#load();
    disk.#watch();
    return disk;
  }

  async #load() {
    const store = this.database.transaction(STORE).objectStore(STORE);
    const requests = [store.getAllKeys(BLOCKS), store.getAll(BLOCKS), store.get(SAVES)];
    const [keys, blocks, saves = 0] = await Promise.all(requests.map(resultOf));
    this.#saves = saves;
    const files = new Map(keys.map(([name]) => [name, []]));
    keys.forEach(([name, n], at) => (files.get(name)[n] = blocks[at]));
    this.FS.mkdir(this.folder);
    for (const [name, parts] of files) {
      const content = new Uint8Array(await new Blob(parts).arrayBuffer());
      this.FS.writeFile(this.#path(name), content, { canOwn: true });
      this.FS.chmod(this.#path(name), 0o600);
      this.#markSaved(name);
    }
  }

  // So that a save costs what was written, however large the log has grown.
  #watch() {
    const write = this.FS.write;
    this.FS.write = (stream, buffer, offset, length, position, canOwn) => {
      const count = write(stream, buffer, offset, length, position, canOwn);
      const start = position ?? stream.position - count;
      for (const n of blocksBetween(start, start + count)) this.#written.get(stream.node)?.add(n);
      return count;
    };
  }

  // After a failure, the next save has the same to do.
  async save() {
    // SQLite makes its -shm file again from the others.
    const present = this.FS.readdir(this.folder).filter((name) => !/^\.\.?$|-shm$/.test(name));
    const gone = [...this.#saved.keys()].filter((name) => !present.includes(name));
    const changes = present.map((name) => this.#changeTo(name)).filter(({ blocks }) => blocks.size);
    if (!gone.length && !changes.length) return;
    const transaction = this.database.transaction(STORE, "readwrite", { durability: "strict" });
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("The save was cut short"));
      try {
        const store = transaction.objectStore(STORE);
        // A tab that lost the log while it slept must not write over what has been saved since.
        store.get(SAVES).onsuccess = ({ target }) => (target.result ?? 0) !== this.#saves && transaction.abort();
        store.put(this.#saves + 1, SAVES);
        for (const name of gone) store.delete(from(name, 0));
        for (const change of changes) this.#store(store, change);
      } catch (error) {
        transaction.abort();
        reject(error);
      }
    });
    this.#saves++;
    for (const name of gone) this.#saved.delete(name);
    for (const { name } of changes) this.#markSaved(name);
  }

  #changeTo(name) {
    const { node, size } = this.#file(name);
    const saved = this.#saved.get(name);
    if (saved?.node !== node) return { name, size, blocks: new Set(blocksBetween(0, size + 1)) };
    const resized = size === saved.size ? [] : blocksBetween(Math.min(size, saved.size), size + 1);
    return { name, size, blocks: new Set([...this.#written.get(node), ...resized]) };
  }

  #store(store, { name, size, blocks }) {
    const file = this.FS.open(this.#path(name), "r");
    for (const n of blocks) {
      if (n * BLOCK > size) continue;
      const block = new Uint8Array(Math.min(BLOCK, size - n * BLOCK));
      this.FS.read(file, block, 0, block.length, n * BLOCK);
      store.put(block, [name, n]);
    }
    this.FS.close(file);
    store.delete(from(name, Math.floor(size / BLOCK) + 1));
  }

  #markSaved(name) {
    const file = this.#file(name);
    this.#saved.set(name, file);
    this.#written.set(file.node, new Set());
  }

  #file(name) {
    const path = this.#path(name);
    return { node: this.FS.lookupPath(path).node, size: this.FS.stat(path).size };
  }

  #path(name) {
    return `${this.folder}/${name}`;
  }
}
