import { type Content, html, type Markup } from "./html.ts";

export type Tone = "good" | "bad" | "doubt" | "info" | "neutral";

export interface Column<Row> {
  heading: string;
  /** Null shows as a dash. */
  cell(row: Row, index: number): Content;
  /** Aligns it to the right. */
  isNumber?: boolean;
}

export function table<Row>(rows: readonly Row[], columns: readonly Column<Row>[]): Markup {
  const classOf = ({ isNumber }: Column<Row>): Content => isNumber && html` class="number"`;
  const headings = columns.map((column) => html`<th scope="col"${classOf(column)}>${column.heading}</th>`);
  const lines = rows.map(
    (row, index) =>
      html`<tr>${columns.map((column) => html`<td${classOf(column)}>${column.cell(row, index) ?? "–"}</td>`)}</tr>\n`,
  );
  return html`<div class="table"><table><thead><tr>${headings}</tr></thead><tbody>${lines}</tbody></table></div>`;
}

/** A row of labelled values. */
export function facts(pairs: readonly (readonly [label: string, value: Content])[]): Markup {
  return html`<dl>${pairs.map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>`;
}

export function list(items: readonly Content[]): Content {
  return items.length > 0 && html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
}

export function badge(tone: Tone, text: string): Markup {
  return html`<span class="badge ${tone}">${text}</span>`;
}

export function callout(tone: Tone, content: Content): Markup {
  return html`<div class="callout ${tone}">${content}</div>`;
}

/** Side by side, and stacked on a narrow screen. */
export function grid(columns: number, cells: Content): Markup {
  return html`<div class="grid" style="--columns: ${columns}">${cells}</div>`;
}

export function figure(title: string, drawing: Content, caption?: Content): Markup {
  return html`<figure><strong>${title}</strong>${drawing}${caption && html`<figcaption>${caption}</figcaption>`}</figure>`;
}

export function legend(entries: readonly (readonly [label: string, colour: string])[]): Markup {
  const keys = entries.map(([label, colour]) => html`<span><i style="background: ${colour}"></i>${label}</span> `);
  return html`<div class="legend">${keys}</div>`;
}
