import { version } from "../base/package.ts";
import { refuseForeignFile } from "../formats/write.ts";
import { COLOURS } from "./colours.ts";
import { type Content, html, trusted } from "./html.ts";

const { ink, muted, rule, blue, green, red } = COLOURS;

export const STYLE = `
* { box-sizing: border-box; print-color-adjust: exact; }
body { max-width: 1120px; margin: 0 auto; padding: 24px; font: 15px/1.45 system-ui, sans-serif; color: ${ink};
  background: #fff; overflow-wrap: break-word; }
h1 { font-size: 1.75em; margin: 0; }
h2 { font-size: 1.3em; margin: 1.4em 0 .5em; padding-bottom: .2em; border-bottom: 2px solid ${ink}; }
h3 { font-size: 1.05em; margin: 1.3em 0 .4em; }
h1, h2, h3 { break-after: avoid; }
p, ul { margin: .4em 0; }
ul { padding-left: 1.2em; }
a { color: ${blue}; }
footer { margin-top: 2em; font-size: .85em; }
footer, .muted, dt, th { color: ${muted}; }
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: .9em; margin: .4em 0; }
th, td { padding: .25em .6em; text-align: left; vertical-align: baseline; border-bottom: 1px solid ${rule}; }
th { font-weight: 600; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
dl { display: flex; flex-wrap: wrap; gap: .5em 1.5em; margin: .8em 0; }
dt { font-size: .8em; }
dd { margin: 0; font-weight: 600; }
.grid { display: grid; grid-template-columns: repeat(var(--columns), minmax(0, 1fr)); gap: .4em 1.6em; }
figure { margin: .6em 0; }
figure, tr, dl, .callout { break-inside: avoid; }
figure svg { width: 100%; height: auto; }
figure > strong { display: block; }
figcaption, .legend { font-size: .85em; color: ${muted}; }
.legend span { margin-right: 1em; white-space: nowrap; }
.legend i { display: inline-block; width: .75em; height: .75em; margin-right: .35em; border-radius: 50%; }
.badge { padding: .1em .55em; border-radius: 1em; font-size: .85em; font-weight: 600; white-space: nowrap;
  color: var(--tone); background: var(--tint); }
.callout { margin: .8em 0; padding: .6em 1em; border-left: 5px solid var(--tone); background: var(--tint); }
.good { --tone: ${green}; --tint: #e6f4ee; }
.bad { --tone: ${red}; --tint: #fcebe9; }
.doubt { --tone: #8a5200; --tint: #fdf2dc; }
.info { --tone: ${blue}; --tint: #e7f0fa; }
.neutral { --tone: ${muted}; --tint: #eff1f5; }
@media screen and (max-width: 760px) { body { padding: 12px; } .grid { display: block; } }
@page { margin: 14mm; }
@media print { body { max-width: none; padding: 0; font-size: 9pt; } .table { overflow: visible; } .new-page { break-before: page; } }
`;

const POLICY = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">`;

/** Refuses a path that holds anything but an earlier report. */
export function checkReportPath(path: string | undefined): void {
  refuseForeignFile(path, (head) => head.includes(POLICY));
}

export interface Page {
  title: string;
  subtitle?: Content;
  body: Content;
  /** More CSS, from the project's own code. */
  style?: string;
}

/** One HTML file that needs nothing else. Its policy lets it run no script and load nothing. */
export function page({ title, subtitle, body, style = "" }: Page): string {
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${trusted(POLICY)}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${trusted(STYLE + style)}</style>
</head>
<body>
<header><h1>${title}</h1>${subtitle && html`<p class="muted">${subtitle}</p>`}</header>
<main>${body}</main>
<footer>Made by exovet-fast ${version}.</footer>
</body>
</html>
`);
}
