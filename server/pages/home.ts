import { type Content, html, trusted } from "../../src/report/html.ts";
import { STYLE } from "../../src/report/page.ts";

const numberBox = (name: string, label: string): Content =>
  html`<label>${label}<input name="${name}" type="number" step="any" inputmode="decimal"></label>`;

export function homePage(needsKey: boolean): string {
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>exovet-fast</title>
<link rel="icon" href="data:,">
<style>${trusted(STYLE)}</style>
<link rel="stylesheet" href="app.css">
<script type="module" src="app.js"></script>
</head>
<body>
<header><h1>Is that dip a planet?</h1>
<p class="muted">exovet-fast finds the transits in a star's light curve, and says what each one is and why.</p></header>
<main>
<form id="request">
  <label id="drop">
    <input id="files" type="file" multiple>
    <b>Drop one star's files here, or choose them</b>
    <span id="chosen" class="muted">Kepler, K2 or TESS FITS files, or a CSV of time and flux</span>
  </label>
  <fieldset>
    <legend>Ephemeris, if you have one. Without it the star is searched.</legend>
    ${numberBox("period", "Period (days)")}${numberBox("epoch", "Epoch (BJD or the file's time)")}${numberBox("duration", "Duration (hours)")}
  </fieldset>
  ${needsKey && html`<label>API key<input id="key" type="password" autocomplete="off"></label>`}
  <div class="actions">
    <button id="score" disabled>Score</button>
    <button id="example" type="button">Try the example</button>
    <label><input id="deep" type="checkbox" checked> Deep tests and false-positive probability</label>
  </div>
</form>
<p id="status" role="status"></p>
<p id="problem" class="callout bad" role="alert" hidden></p>
<a id="save" download="report.html" hidden>Save this report</a>
<section id="report"></section>
</main>
<footer><a href="docs">The HTTP interface</a></footer>
</body>
</html>
`);
}
