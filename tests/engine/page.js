// What test_workers.py needs in its page. A job whose project has a file called "hang" or "trap" does so.
const FAULTS = `
  self.addEventListener("message", ({ data }) => {
    while (data.files?.hang);
    if (data.files?.trap) TextEncoder.prototype.encode = () => { throw new WebAssembly.RuntimeError("unreachable"); };
  });
  const { Instance } = WebAssembly;
  const tell = self.postMessage;
  let own;
  WebAssembly.Instance = function (...words) {
    const instance = new Instance(...words);
    own ??= instance.exports;
    return instance;
  };
  self.postMessage = (news) => tell({ ...news, sizes: [own.memory.buffer.byteLength, own.__indirect_function_table.length] });
`;
const urlOf = URL.createObjectURL;
URL.createObjectURL = (blob) => urlOf(new Blob([`{${FAULTS}}`, blob], { type: blob.type }));

const seen = { workers: 0, jobs: 0, sizes: [] };
window.Worker = class extends Worker {
  constructor(url) {
    super(url);
    seen.workers++;
    this.addEventListener("message", ({ data }) => {
      seen.jobs += "outcome" in data;
      seen.sizes = data.sizes;
    });
  }
};

const engine = client.startEngine();
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function languageClient() {
  const channel = engine.languageServer();
  const heard = [];
  channel.subscribe((message) => heard.push(JSON.parse(message)));
  const send = (method, params, id) => channel.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
  let lastId = 0;
  async function ask(method, params) {
    const id = ++lastId;
    send(method, params, id);
    while (!heard.some((message) => message.id === id)) await pause(5);
    return heard.find((message) => message.id === id);
  }
  return { channel, heard, send, ask };
}
