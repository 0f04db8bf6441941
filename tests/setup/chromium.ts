import { findChromium, installWithApt } from "../support/programs.ts";

export default function setup() {
  if (findChromium() || installWithApt("chromium")) return;
  throw new Error("The tests of web pages need Chromium. Install it, or set EXOVET_CHROMIUM to Chrome's path.");
}
