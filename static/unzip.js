// Reads zip archives. The loader needs the game's before Python exists, and the browser inflates
// the others while Python is still starting.
"use strict";

/** Returns a Map from each file's name to its bytes. Throws if the archive is not whole. */
async function unzip(bytes) {
  return readZip(await unwrapZip(bytes));
}

/** The archive inside a solid one (see web/archives.py), or any other archive as it is. */
async function unwrapZip(bytes) {
  const SOLID = "solid.zip";
  const firstName = new TextDecoder().decode(bytes.subarray(30, 30 + SOLID.length));
  return firstName === SOLID ? (await readZip(bytes)).get(SOLID) : bytes;
}

async function readZip(bytes) {
  const END_SIGNATURE = 0x06054b50;
  const STORED = 0;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const u16 = (at) => view.getUint16(at, true);
  const u32 = (at) => view.getUint32(at, true);

  // Offsets are those of PKWARE's APPNOTE, section 4.3.
  async function read(entry) {
    const header = u32(entry + 42);
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    const data = bytes.subarray(start, start + u32(entry + 20));
    if (u16(entry + 10) === STORED) return data;
    const stream = new Response(data).body.pipeThrough(new DecompressionStream("deflate-raw"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  }

  let end = bytes.length - 22;
  while (end >= 0 && u32(end) !== END_SIGNATURE) end--;
  if (end < 0) throw new Error("The zip archive has no directory.");

  const files = [];
  let entry = u32(end + 16);
  for (let left = u16(end + 10); left > 0; left--) {
    const nameEnd = entry + 46 + u16(entry + 28);
    const name = new TextDecoder().decode(bytes.subarray(entry + 46, nameEnd));
    if (!name.endsWith("/")) files.push(read(entry).then((data) => [name, data]));
    entry = nameEnd + u16(entry + 30) + u16(entry + 32);
  }
  return new Map(await Promise.all(files));
}
