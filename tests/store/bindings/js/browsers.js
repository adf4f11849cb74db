// The browsers, and a server for this project's files that sends no special header unless told to.
import { spawn } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { json } from "node:stream/consumers";
import { chromium } from "playwright-core";

const types = { ".js": "text/javascript", ".css": "text/css", ".html": "text/html" };

/** `receive` gets what a page posts. */
export async function serve(receive, headers = {}) {
  const server = createServer((request, response) => {
    if (request.method === "POST" && request.url === "/")
      return json(request).then((body) => (receive(body), response.end()));
    const path = `.${new URL(request.url, "http://127.0.0.1").pathname}`;
    readFile(path).then(
      (body) => response.writeHead(200, { "content-type": types[extname(path)] ?? "text/plain", ...headers }).end(body),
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

/** Playwright drives only its own builds of these two. So each is started on a page, which posts what it finds. */
export const others = {
  Firefox(url, profile) {
    // What Firefox would ask of its maker's servers ends at the test's own.
    const preferences = {
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": Number(new URL(url).port),
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": Number(new URL(url).port),
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "network.dns.disablePrefetch": true,
      "network.trr.mode": 5,
    };
    const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
    writeFileSync(join(profile, "user.js"), lines.join(""));
    return ["firefox-esr", "--headless", "--no-remote", "--profile", profile, url];
  },
  WebKitGTK(url) {
    const browsers = readdirSync("/usr/lib").map((machine) => `/usr/lib/${machine}/webkit2gtk-4.1/MiniBrowser`);
    return ["xvfb-run", "--auto-servernum", browsers.find(existsSync) ?? "MiniBrowser", url];
  },
};

/** What `page` posts, in one of the `others`. The browser ends with the test. */
export function postedBy(t, browser, page, home, headers) {
  return new Promise((resolve, reject) => {
    serve(resolve, headers).then((origin) => {
      const [program, ...words] = others[browser](`${origin}/${page}`, home);
      const env = { PATH: process.env.PATH, HOME: home, NO_AT_BRIDGE: "1", GTK_A11Y: "none" };
      const child = spawn(program, words, { env, detached: true, stdio: "ignore" });
      child.on("error", reject).on("exit", (status) => reject(new Error(`${browser} ended with ${status}`)));
      t.after(() => child.pid && child.exitCode === null && process.kill(-child.pid));
    }, reject);
  });
}
