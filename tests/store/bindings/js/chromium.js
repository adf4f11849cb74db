// Chromium, and a server for this project's files that sends no special header.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "playwright-core";

const types = { ".js": "text/javascript", ".css": "text/css", ".html": "text/html" };

export async function serve() {
  const server = createServer((request, response) => {
    const path = `.${new URL(request.url, "http://127.0.0.1").pathname}`;
    readFile(path).then(
      (body) => response.writeHead(200, { "content-type": types[extname(path)] ?? "text/plain" }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  return `http://127.0.0.1:${server.address().port}`;
}

/** On a profile folder, so that IndexedDB is on disk. */
export async function launch(profile) {
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: process.env.CHROMIUM,
    args: ["--disable-quic"],
  });
  context.setDefaultTimeout(60_000);
  return context;
}
