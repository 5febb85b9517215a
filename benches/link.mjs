// node benches/link.mjs DIR MBITS
// Serves the `.gz` copies of a folder's files on loopback, all through one link of that speed, and prints its address.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const [folder, megabits] = process.argv.slice(2);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const PIECE = 16384;
let freeAt = 0;

const server = createServer(async ({ url }, response) => {
  const path = new URL(url, "http://localhost").pathname.replace(/\/$/, "/index.html");
  const bytes = await readFile(join(folder, `${path}.gz`)).catch(() => null);
  if (!bytes) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream", "content-encoding": "gzip" });
  freeAt = Math.max(freeAt, performance.now());
  for (let start = 0; start < bytes.length; start += PIECE) {
    const piece = bytes.subarray(start, start + PIECE);
    freeAt += (8 * piece.length) / (1000 * megabits);
    await sleep(Math.max(0, freeAt - performance.now()));
    response.write(piece);
  }
  response.end();
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
