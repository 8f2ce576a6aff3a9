// Three browsers behind one small interface: `open`, `evaluate`, `screenshot` and `close`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";

export const PATIENCE = 120_000;

const pathOf = (program) => process.env.PATH.split(delimiter).map((folder) => join(folder, program)).find(existsSync);

/** Calls `read` until it gives something true, and returns that. */
export async function eventually(what, read) {
  const deadline = Date.now() + PATIENCE;
  while (Date.now() < deadline) {
    const value = await read();
    if (value) return value;
    await sleep(30);
  }
  throw new Error(`waited in vain for ${what}`);
}

async function puppet(options) {
  const browser = await puppeteer.launch({ timeout: PATIENCE, ...options });
  const [page] = await browser.pages();
  const driver = {
    open: (url) => page.goto(url, { timeout: PATIENCE }),
    evaluate: (action, ...values) => page.evaluate(action, ...values),
    screenshot: () => page.screenshot({ encoding: "base64" }),
    close: () => browser.close(),
  };
  return { page, driver };
}

async function chromium(scheme) {
  const offline = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  // Chromium refuses to run as root inside its sandbox.
  const args = ["--disable-gpu", ...offline, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  const { page, driver } = await puppet({ executablePath: pathOf("chromium"), args });
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
  return driver;
}

async function firefox(scheme) {
  const extraPrefsFirefox = {
    "layout.css.prefers-color-scheme.content-override": scheme === "dark" ? 0 : 1,
    "ui.prefersReducedMotion": 0,
    "network.dns.disabled": true,
    "network.proxy.type": 0,
  };
  return (await puppet({ browser: "firefox", executablePath: pathOf("firefox-esr"), extraPrefsFirefox })).driver;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK speaks only classic WebDriver, needs a display, and takes the reader's setting from GTK's theme. */
async function webkit(scheme) {
  const port = await freePort();
  const env = { ...process.env, GTK_THEME: scheme === "dark" ? "Adwaita:dark" : "Adwaita" };
  const group = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], { env, stdio: "ignore", detached: true });
  const stop = () => process.kill(-group.pid);
  process.once("exit", stop);
  group.unref();
  const ask = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  await eventually("WebKit's driver", () => ask("GET", "/status").catch(() => null));
  const session = `/session/${(await ask("POST", "/session", { capabilities: {} })).sessionId}`;
  return {
    open: (url) => ask("POST", `${session}/url`, { url }),
    evaluate: (action, ...args) =>
      ask("POST", `${session}/execute/sync`, { script: `return (${action})(...arguments)`, args }),
    screenshot: () => ask("GET", `${session}/screenshot`),
    close: async () => {
      await ask("DELETE", session);
      process.off("exit", stop);
      stop();
    },
  };
}

/** Starts a browser whose reader prefers the `light` or the `dark` scheme. */
export const launch = (name, scheme) => ({ chromium, firefox, webkit })[name](scheme);
