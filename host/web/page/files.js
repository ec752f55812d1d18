// Files that come to the player, and files that it hands to a person.

import { make } from "./dom.js";

/** @import { Bytes } from "./protocol.js" */

/** No game that the default limits admit is larger. */
const LARGEST_FILE = 1 << 30;

/**
 * @param {ReadableStream<Bytes>} stream
 * @param {(bytes: number) => void} onBytes
 * @returns {Promise<Bytes>}
 */
async function readAll(stream, onBytes) {
  const reader = stream.getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > LARGEST_FILE) {
      await reader.cancel();
      throw new Error("it is larger than 1 GiB");
    }
    chunks.push(next.value);
    onBytes(size);
  }
  const bytes = new Uint8Array(size);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/**
 * Fetches a file, and unpacks it if it is gzipped.
 * @param {string} what Its name in an error.
 * @param {string} url
 * @param {{signal?: AbortSignal, onProgress?: (bytes: number, total: number) => void}} options
 * @returns {Promise<Bytes>}
 */
export async function fetchFile(what, url, { signal, onProgress } = {}) {
  const isInline = url.startsWith("data:");
  try {
    const response = await fetch(url, { signal });
    if (!response.ok || !response.body) {
      throw new Error(`the server answers ${response.status}`);
    }
    const total = Number(response.headers.get("content-length"));
    const bytes = await readAll(response.body, (size) => onProgress?.(size, Math.max(size, total)));
    if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) {
      return bytes;
    }
    const packed = new Response(bytes).body ?? new ReadableStream();
    return await readAll(packed.pipeThrough(new DecompressionStream("gzip")), () => {});
  } catch (cause) {
    const why =
      location.protocol === "file:" && !isInline
        ? "a page that is opened from a disk may read no other file; put it on a web server, or export it with --for html"
        : /** @type {Error} */ (cause).message;
    throw new Error(`${what} cannot be loaded${isInline ? "" : ` from ${url}`}: ${why}`, { cause });
  }
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Has a person choose a JSON file. It stays pending if they choose none.
 * @param {number} mostBytes
 * @returns {Promise<Bytes>}
 */
export async function pickFile(mostBytes) {
  const input = make("input", { type: "file", accept: ".json" });
  await new Promise((resolve) => {
    input.onchange = resolve;
    input.click();
  });
  const file = input.files?.[0] ?? new Blob();
  if (file.size > mostBytes) {
    throw new Error("the file is too large");
  }
  return new Uint8Array(await file.arrayBuffer());
}
