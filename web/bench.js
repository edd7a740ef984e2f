// `node bench.js` times the built page from a paste to the painted answer, for each embedded dataset of
// classic puzzles. Each first paste is on a page that has just loaded. It fails if a target is missed.

/* global console, process, performance, setTimeout */
/* global document, requestAnimationFrame, DataTransfer, ClipboardEvent, MutationObserver */

import { chromium } from "@playwright/test";
import { readFileSync } from "node:fs";
import { preview } from "vite";

const TARGET_MS = 100;
const VISITS = 6;
const PASTES = 5;

/** Runs in the page. */
function timePaste(text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  return new Promise((resolve) => {
    const start = performance.now();
    const board = document.getElementById("board");
    const observer = new MutationObserver(() => {
      if (board.querySelector('[aria-label$="empty"]')) return;
      observer.disconnect();
      // What a frame's callback queues runs once that frame is painted.
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(board, { childList: true });
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
}

function describe(times) {
  times.sort((a, b) => a - b);
  return `median ${times[times.length >> 1].toFixed(0)} ms, slowest ${times.at(-1).toFixed(0)} ms`;
}

const server = await preview({ root: import.meta.dirname });
for (const name of ["easy", "hard", "famous"]) {
  const puzzles = readFileSync(`${import.meta.dirname}/../datasets/${name}.txt`, "utf8")
    .trim()
    .split("\n");
  const [first, later] = [[], []];
  for (let visit = 0; visit < VISITS; visit++) {
    // A new browser has no compiled code from the last visit.
    const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForSelector("body:not(.loading)");
    for (let paste = 0; paste < PASTES; paste++) {
      await page.waitForTimeout(500);
      const puzzle = puzzles[(visit * PASTES + paste) % puzzles.length];
      (paste === 0 ? first : later).push(await page.evaluate(timePaste, puzzle));
    }
    await browser.close();
  }
  console.log(`${name}: first paste ${describe(first)}; later ones ${describe(later)}`);
  if (Math.max(...first, ...later) > TARGET_MS) process.exitCode = 1;
}
await server.close();
