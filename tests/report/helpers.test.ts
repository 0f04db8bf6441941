import fc from "fast-check";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { facts, figure, table } from "../../src/report/blocks.ts";
import { page } from "../../src/report/page.ts";
import { chart, cloud, envelope } from "../../src/report/plot.ts";

test("a user's text stays text in every part of a page", () => {
  const name = `"><b id=x>&amp;</b></title></svg>`;
  const drawing = chart(name, (Plot) => ({ x: { label: name }, marks: [Plot.barX([1], { y: [name] })] }));
  const body = [table([name], [{ heading: name, cell: (row) => row }]), facts([[name, name]]), figure(name, drawing)];
  const { document } = parseHTML(page({ title: name, subtitle: name, body }));
  expect(document.querySelector("b")).toBeNull();
  expect(document.querySelector("td").textContent).toBe(name);
  expect(document.querySelector("svg").getAttribute("aria-label")).toBe(name);
  expect(document.querySelector("svg").textContent).toContain(name);
});

test("a cloud draws one dot per pixel, and none outside the frame", () => {
  const mark = cloud([0.5, 0.5, 0.2, 7, Number.NaN], [0.5, 0.5, 0.2, 0.5, 0.5]);
  const svg = String(chart("dots", () => ({ x: { domain: [0, 1] }, y: { domain: [0, 1] }, marks: [mark] })));
  expect(svg.match(/h0/g)).toHaveLength(2);
});

test("an envelope is short and keeps the extremes", () => {
  const property = fc.property(fc.array(fc.integer(), { minLength: 1, maxLength: 400, size: "max" }), (y) => {
    const kept = envelope([...y.keys()], y, 10).map(([, value]) => value);
    expect(kept.length).toBeLessThanOrEqual(20);
    expect([Math.min(...kept), Math.max(...kept)]).toEqual([Math.min(...y), Math.max(...y)]);
  });
  fc.assert(property, { seed: 1 });
});
