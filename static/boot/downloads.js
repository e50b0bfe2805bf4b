// Fetches the page's files, counts their bytes for the progress bar and checks that each is whole.
// A file is {name}, with `size`, `sha256` and `base` where they are known.
"use strict";

const downloads = (() => {
  const NEARLY = 0.85; // Of a file. The next is asked for then, so that the line never stands idle.
  const transfers = new Map();
  const arrived = new Map();
  const shortName = (file) => file.name.split("/").pop();

  function transferOf(file) {
    if (!transfers.has(file)) {
      const transfer = { size: file.size ?? 0, received: 0 };
      transfer.nearlyIn = new Promise((resolve) => (transfer.passTurn = resolve));
      transfers.set(file, transfer);
    }
    return transfers.get(file);
  }

  function report() {
    for (const { size, received, passTurn } of transfers.values()) if (received >= NEARLY * size) passTurn();
    const sum = (field) => [...transfers.values()].reduce((total, transfer) => total + transfer[field], 0);
    const [received, size] = [sum("received"), sum("size")];
    // Under bare pygbag, no size is known until the game's archive has been read.
    if (size === 0) overlay.progress(0, "Loading");
    else if (received >= size) overlay.progress(1, "Starting");
    else overlay.progress(received / size, `${Math.floor((100 * received) / size)}%`);
  }

  function failure(file, problem, cause) {
    return new LoadError(`${shortName(file)} ${problem}.${overlay.advice}`, { cause });
  }

  /** In the single-file page, each file is an element that holds it gzipped, in base64. */
  function unpack(element) {
    const text = atob(element.textContent);
    element.remove();
    const packed = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
    return new Response(new Response(packed).body.pipeThrough(new DecompressionStream("gzip")));
  }

  async function request(file) {
    const inline = document.getElementById(`file:${file.name}`);
    if (inline) return unpack(inline);
    // A file with no hash is being edited; and Retry must not be given the same bad copy again.
    const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    const immutable = file.base || file.name.startsWith("runtime-");
    const cache = !file.sha256 ? "reload" : immutable && !reloaded ? "default" : "no-cache";
    const url = (file.base ?? "") + file.name.split("/").map(encodeURIComponent).join("/");
    const response = await fetch(url, { cache, signal: overlay.signal }).catch((error) => {
      throw failure(file, "could not be reached. Check your connection", error);
    });
    if (!response.ok) {
      throw failure(file, "could not be loaded", `HTTP ${response.status} from ${response.url}`);
    }
    return response;
  }

  async function drain(file, response, transfer) {
    const chunks = [];
    const reader = response.body.getReader();
    try {
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        chunks.push(part.value);
        transfer.received = Math.min(transfer.size, transfer.received + part.value.length);
        report();
      }
    } catch (error) {
      throw failure(file, "was cut short", error);
    }
    const bytes = new Uint8Array(chunks.reduce((total, chunk) => total + chunk.length, 0));
    let offset = 0;
    for (const chunk of chunks) {
      bytes.set(chunk, offset);
      offset += chunk.length;
    }
    return bytes;
  }

  async function check(file, bytes) {
    if (bytes.length < file.size) {
      throw failure(file, "was cut short", `${bytes.length} of ${file.size} bytes arrived`);
    }
    // Browsers withhold crypto.subtle from pages served over plain HTTP, loopback aside.
    if (!file.sha256 || !crypto.subtle) return;
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (hash !== file.sha256) {
      throw failure(file, "is damaged", `Its SHA-256 is ${hash}, not ${file.sha256}`);
    }
  }

  /** The offline worker has checked what it keeps, and has it at hand. */
  const isKept = (file, response) => response.headers.get("TetraGlow-Checked") === file.sha256;

  /** `read` takes the response and a function that gives its checked bytes. It waits for `turn`. */
  async function fetched(file, read, turn) {
    const transfer = transferOf(file);
    if (turn) await turn;
    overlay.pending.add(shortName(file));
    const response = await request(file);
    async function checked(body) {
      const data = await drain(file, body, transfer);
      overlay.pending.delete(shortName(file));
      await check(file, data);
      arrived.set(file.sha256, data);
      return data;
    }
    if (isKept(file, response)) {
      overlay.pending.delete(shortName(file));
      transfer.received = transfer.size;
      report();
    }
    return read(response, checked);
  }

  function bytes(file, turn) {
    const whole = async (response) => new Uint8Array(await response.arrayBuffer());
    return fetched(file, (response, checked) => (isKept(file, response) ? whole : checked)(response), turn);
  }

  async function parsed(file, parse, turn) {
    const data = await bytes(file, turn);
    try {
      return await parse(data);
    } catch (error) {
      throw failure(file, "was cut short or is damaged", error);
    }
  }

  /** Compiles while downloading, unless the host does not know WebAssembly's MIME type. */
  function wasm(file) {
    return fetched(file, async (response, checked) => {
      if (isKept(file, response)) return WebAssembly.compileStreaming(response);
      if (response.headers.get("Content-Type") !== "application/wasm") return WebAssembly.compile(await checked(response));
      // The compiler gets the original: only that lets the browser cache the machine code.
      const copy = response.clone();
      const streamed = WebAssembly.compileStreaming(response).catch(() => null);
      const data = await checked(copy);
      return (await streamed) ?? WebAssembly.compile(data);
    });
  }

  async function script(file) {
    const blob = new Blob([await bytes(file)], { type: "text/javascript" });
    const element = document.createElement("script");
    element.src = URL.createObjectURL(blob);
    overlay.blobs.add(element.src);
    await new Promise((resolve, reject) => {
      element.onload = resolve;
      element.onerror = () => reject(failure(file, "was blocked by the browser"));
      document.head.append(element);
    });
    URL.revokeObjectURL(element.src);
    return blob;
  }

  return {
    wasm,
    script,
    nearlyIn: (file) => transferOf(file).nearlyIn,
    archive: (file, turn) => parsed(file, unzip, turn),
    json: (file) => parsed(file, (data) => JSON.parse(new TextDecoder().decode(data))),
    /** Gives up the bytes of every file so far, by their checked hash. */
    release() {
      const files = new Map(arrived);
      arrived.clear();
      return files;
    },
  };
})();
