// Runs rehearsal.py in the phone's own Python, whose bytecode no other can write.
import { pathToFileURL } from "node:url";

const [parts] = process.argv.slice(2);
// Node would print the whole runtime, which is one line.
process.on("uncaughtException", (error) => (console.error(error.message), process.exit(1)));

const library = (name) => import(pathToFileURL(`${parts}/node_modules/${name}`));
const { loadPyodide } = await library("pyodide/pyodide.mjs");
const python = await loadPyodide({
  // The columns that a traceback underlines would take a large part of the bytecode.
  env: { PYTHONPATH: "/parts/stdlib:/parts/libraries:/parts/own", PYTHONNODEBUGRANGES: "1" },
  async fsInit(FS) {
    FS.mkdir("/parts");
    FS.mount(FS.filesystems.NODEFS, { root: parts }, "/parts");
  },
});
python.registerJsModule("noble_ed25519", { ...(await library("@noble/ed25519/index.js")) });
await python.runPythonAsync(`
import sys
sys.dont_write_bytecode = False
from renonce.adapters.phone.builder.rehearsal import rehearse
await rehearse()
`);
