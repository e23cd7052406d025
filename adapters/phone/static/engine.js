// The page's end of the worker.
export class Engine {
  ready = false;
  #worker;
  #crashed;

  constructor() {
    this.#start();
  }

  #start() {
    this.ready = false;
    this.#worker = new Worker("worker.js", { type: "module" });
    this.#crashed = new Promise((resolve) => (this.#worker.onerror = () => resolve({ failure: "stopped" })));
  }

  // Gives { status, headers, body }, or { failure } when nothing was recorded.
  async ask(asked) {
    const worker = this.#worker;
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ method: "GET", headers: {}, body: new Uint8Array(), ...asked }, [port2]);
    const answered = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    const answer = await Promise.race([answered, this.#crashed]);
    if (!answer.failure) this.ready = true;
    else if (answer.failure !== "stopped" && worker === this.#worker) {
      // Its memory holds what the disk does not. It refuses all else, and another starts from the disk.
      worker.postMessage("close");
      this.#start();
    }
    return answer;
  }
}
