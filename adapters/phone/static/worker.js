// Holds Python and the log. Requests take turns, and none is answered before its writes are on disk.
import { Disk } from "./disk.js";
import * as ed25519 from "./ed25519.js";
import { loadPyodide } from "./pyodide.mjs";

const FOLDER = "/kept";
const LIBRARY = "/library";
const HERE = new URL(".", location);

// The builder's bundle: a line of names and sizes, and then the files end to end.
async function bundle() {
  const packed = (await fetch("python.bin")).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(packed).arrayBuffer());
}

function unpack(content, FS, folder) {
  let at = content.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(content.subarray(0, at)))) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, content.subarray(at, (at += size)), { canOwn: true });
  }
}

async function start() {
  const content = bundle();
  const python = await loadPyodide({
    indexURL: HERE.href,
    env: { PYTHONPATH: LIBRARY },
    fsInit: async (FS) => unpack(await content, FS, LIBRARY),
  });
  python.registerJsModule("noble_ed25519", { ...ed25519 });
  const disk = await Disk.open(`renonce ${HERE.pathname}`, python.FS, FOLDER);
  const engine = python.pyimport("renonce.adapters.phone.start").start(FOLDER, `${HERE.pathname}app`);
  return { engine, disk };
}

async function answer(asked) {
  const { engine, disk } = await started;
  const answered = await engine(asked);
  try {
    await disk.save();
  } catch (error) {
    console.error(error);
    // Reading records nothing, and a phone that is full must still hand over what it has.
    if (asked.method === "GET") return answered;
    return { failure: error.name === "QuotaExceededError" ? "full" : "not-kept" };
  }
  return answered;
}

const started = start();
let turn = Promise.resolve({});

onmessage = ({ data: asked, ports: [port] }) => {
  if (asked === "close") return close();
  turn = turn
    .then((last) => (last.failure ? last : answer(asked)))
    .catch((error) => (console.error(error), { failure: "stopped" }));
  turn.then((answered) => port.postMessage(answered));
};
