import * as z from "zod";
import { version } from "../src/base/package.ts";
import { problemSchema } from "./problem.ts";
import type { Route } from "./route.ts";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema, ...rest } = z.toJSONSchema(schema, { unrepresentable: "any", io: "input" });
  return rest;
}

const BYTES = { type: "string", format: "binary" };

function parametersOf({ path, query, upload }: Route): object[] {
  const { properties = {}, required = [] } = query ? jsonSchemaOf(query) : {};
  const name = { type: "string", description: "What to call a raw file in the result and in messages" };
  return [
    ...[...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
      name,
      in: "path",
      required: true,
      schema: { type: "string" },
    })),
    ...Object.entries({ ...properties, ...(upload && { name }) }).map(([name, property]) => {
      const { description, ...schema } = property as JsonSchema;
      return { name, in: "query", required: required.includes(name), description, schema };
    }),
  ];
}

function bodyOf({ parts, json }: NonNullable<Route["upload"]>): object {
  const files = Object.entries(parts).map(([name, description]) => [
    name,
    { type: "array", items: BYTES, description },
  ]);
  const content = {
    "application/octet-stream": { schema: BYTES },
    "multipart/form-data": { schema: { type: "object", properties: Object.fromEntries(files), required: ["file"] } },
    ...(json && { "application/json": { schema: jsonSchemaOf(json) } }),
  };
  return { required: true, content };
}

function operationOf(route: Route): object {
  const { method, path, summary, isOpen, upload, answer, status = 200 } = route;
  const content =
    typeof answer === "string"
      ? { [answer]: {} }
      : { "application/json": { schema: jsonSchemaOf(answer) }, ...(route.hasReport && { "text/html": {} }) };
  return {
    operationId: `${method} ${path.replace("/v1", "")}`.replace(/\W+(\w?)/g, (_, letter) => letter.toUpperCase()),
    summary,
    security: isOpen ? [] : [{ bearer: [] }, { header: [] }],
    parameters: parametersOf(route),
    requestBody: upload && bodyOf(upload),
    responses: { [status]: { description: "Success", content }, default: { $ref: "#/components/responses/Problem" } },
  };
}

export function openApiDocument(routes: Route[]): object {
  const paths: Record<string, object> = {};
  for (const route of routes) paths[route.path] = { ...paths[route.path], [route.method]: operationOf(route) };
  const problem = { "application/problem+json": { schema: jsonSchemaOf(problemSchema) } };
  return {
    openapi: "3.1.0",
    info: { title: "exovet-fast", version },
    paths,
    components: {
      responses: { Problem: { description: "A refusal or a failure", content: problem } },
      securitySchemes: {
        bearer: { type: "http", scheme: "bearer" },
        header: { type: "apiKey", in: "header", name: "X-API-Key" },
      },
    },
  };
}
