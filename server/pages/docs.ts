import { version } from "../../src/base/package.ts";
import { badge, table } from "../../src/report/blocks.ts";
import { type Content, html } from "../../src/report/html.ts";
import { page } from "../../src/report/page.ts";
import { type JsonSchema, jsonSchemaOf } from "../openapi.ts";
import { problemSchema } from "../problem.ts";
import type { Route } from "../route.ts";

const STYLE = `
pre { padding: .6em 1em; overflow-x: auto; background: #eff1f5; }
summary { margin: .5em 0; font-weight: 600; cursor: pointer; }
td code { white-space: nowrap; }
`;

interface Field {
  name: string;
  type: string;
  description?: string;
}

const choicesOf = (schema: JsonSchema): JsonSchema[] => (schema.anyOf as JsonSchema[] | undefined) ?? [schema];

function typeOf(schema: JsonSchema): string {
  const types = choicesOf(schema).flatMap(({ type = "any", enum: values, const: value }) => values ?? value ?? type);
  return [...new Set(types)].join(" | ");
}

/** Every field under a schema, by a path such as candidates[].fit.impact. */
function fieldsOf(schema: JsonSchema, path = ""): Field[] {
  const [{ properties = {}, items }] = choicesOf(schema);
  if (items) return fieldsOf(items as JsonSchema, `${path}[]`);
  return Object.entries(properties as Record<string, JsonSchema>).flatMap(([key, inner]) => {
    const name = path ? `${path}.${key}` : key;
    return [{ name, type: typeOf(inner), description: inner.description }, ...fieldsOf(inner, name)];
  });
}

function folded(title: string, fields: Field[]): Content {
  return html`<details><summary>${title}</summary>${table(fields, [
    { heading: "Name", cell: ({ name }) => html`<code>${name}</code>` },
    { heading: "Type", cell: ({ type }) => type },
    { heading: "Meaning", cell: ({ description }) => description ?? "" },
  ])}</details>`;
}

function describeRoute({ method, path, summary, isOpen, query, upload, answer }: Route): Content {
  const parts = Object.entries(upload?.parts ?? {}).map(([name, description]) => ({ name, type: "file", description }));
  return html`<h2>${badge("info", method.toUpperCase())} ${path}</h2>
<p>${summary}.${isOpen && " It needs no key."}</p>
${query && folded("Options", fieldsOf(jsonSchemaOf(query)))}
${upload && folded("Parts of a form", parts)}
${upload?.json && folded("Members of a JSON body", fieldsOf(jsonSchemaOf(upload.json)))}
${typeof answer !== "string" && folded("The answer", fieldsOf(jsonSchemaOf(answer)))}`;
}

/** Made from the same routes and schemas as the OpenAPI document. */
export function docsPage(routes: Route[]): string {
  const body = html`<p>Post a raw file with its options in the query, a multipart form, or JSON. Gzip is taken anywhere.
Where the server has keys, send <code>Authorization: Bearer KEY</code>.</p>
<pre>curl --data-binary @star.fits 'localhost:8080/v1/score?period=3.28879&amp;epoch=2458327.52&amp;duration=3.4'
curl -F file=@star_lc.fits -F pixels=@star_tp.fits localhost:8080/v1/vet</pre>
${routes.map(describeRoute)}
<h2>Errors</h2>
<p>Each is an RFC 9457 problem document. After 429 or 503, wait for <code>Retry-After</code> seconds and try again.</p>
${folded("The answer", fieldsOf(jsonSchemaOf(problemSchema)))}`;
  const subtitle = html`Version ${version}. <a href="openapi.json">OpenAPI document</a>. <a href="./">Try a file</a>.`;
  return page({ title: "exovet-fast over HTTP", subtitle, body, style: STYLE });
}
