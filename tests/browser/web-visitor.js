// A visitor to a folder that is served as a site. Pictures arrive late, as on a slow network.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { eventually, launch } from "./web-browsers.js";

const TYPES = { ".html": "text/html; charset=utf-8", ".svg": "image/svg+xml", ".css": "text/css", ".js": "text/javascript" };

/** Runs in the browser. No window can be as narrow as a phone in all three, so a frame is the screen. */
function showInFrame(path, width) {
  const frame = Object.assign(document.createElement("iframe"), { src: path, width, height: 1400 });
  frame.style.border = "0";
  document.body.replaceChildren(frame);
}

/** Runs in the browser, and describes the page's figure once the page is parsed. */
function describeFigure() {
  const page = document.querySelector("iframe").contentDocument;
  const image = page.querySelector("img");
  if (!image || page.readyState === "loading") return null;
  const { top, width, height } = image.getBoundingClientRect();
  return {
    hasArrived: image.complete,
    isBroken: image.naturalWidth === 0,
    address: image.currentSrc,
    box: [top, width, height].map(Math.round),
    backing: page.defaultView.getComputedStyle(image).backgroundColor,
    alt: image.alt,
    words: page.body.innerText.trim(),
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
  };
}

/** Serves `folder`, and calls `steps` with the browser and with a function that visits a page. */
export async function asVisitor({ browser: name, scheme, folder }, steps) {
  let picturesMayArrive = Promise.resolve();
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://127.0.0.1").pathname);
    if (path.endsWith(".svg")) await picturesMayArrive;
    const body = await (path === "/" ? "<!doctype html><body>" : readFile(join(folder, path)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path) || ".html"] ?? "", "cache-control": "no-store" });
    response.end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  server.unref();
  const browser = await launch(name, scheme);

  /** Returns the figure as it is once its picture has arrived, and as it was `before`. */
  async function visit(path, width) {
    let release;
    picturesMayArrive = new Promise((resolve) => (release = resolve));
    await browser.open(`http://127.0.0.1:${server.address().port}/`);
    await browser.evaluate(showInFrame, path, width);
    const before = await eventually(path, () => browser.evaluate(describeFigure));
    release();
    const figure = await eventually(`the picture of ${path}`, async () => {
      const now = await browser.evaluate(describeFigure);
      return now.hasArrived && now;
    });
    return { ...figure, before, file: decodeURIComponent(figure.address.split("/").pop()) };
  }

  try {
    await steps(visit, browser);
  } finally {
    await browser.close();
    server.closeAllConnections();
    server.close();
  }
}

/** A phone gets the narrow picture, and a desktop the wide one. */
export const SCREENS = [
  { screen: 360, picture: 340 },
  { screen: 1280, picture: 700 },
];
