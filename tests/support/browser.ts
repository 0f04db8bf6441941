import { chromium } from "playwright-core";
import { afterAll, beforeAll } from "vitest";
import { findChromium } from "./programs.ts";

const OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

/**
 * A headless Chromium that lasts as long as the test file. Call it at the top level.
 * The function that it returns opens a page, and lists its script errors and the addresses that it asked for.
 */
export function useBrowser() {
  const started = { browser: null };
  beforeAll(async () => {
    started.browser = await chromium.launch({ executablePath: findChromium(), args: OFFLINE });
  });
  afterAll(() => started.browser?.close());
  return async (url, options = {}) => {
    const page = await started.browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
    const errors = [];
    const requests = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(url);
    return { page, errors, requests };
  };
}
