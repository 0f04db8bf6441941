import type { Options } from "yargs";
import * as z from "zod";
import { parseOptions } from "../base/options.ts";

type Shape = Record<string, z.ZodType>;

const flagOf = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The flags for a shape of options, so that each option is declared and described once. */
export function flagsFor(shape: Shape, group: string): Record<string, Options> {
  const flags = Object.entries(shape).map(([name, schema]): [string, Options] => {
    let inner = schema;
    while (inner instanceof z.ZodOptional || inner instanceof z.ZodDefault) inner = inner.unwrap() as z.ZodType;
    const type = inner.type === "number" || inner.type === "boolean" ? inner.type : "string";
    const choices = inner instanceof z.ZodEnum ? inner.options : undefined;
    const array = inner.type === "array";
    return [
      flagOf(name),
      { type, array, choices, group, requiresArg: type !== "boolean", describe: schema.description },
    ];
  });
  return Object.fromEntries(flags);
}

/** The shape's options among the parsed arguments, validated. */
export function optionsIn<Fields extends Shape>(argv: object, shape: Fields): z.output<z.ZodObject<Fields>> {
  return parseOptions(z.object(shape), argv);
}
