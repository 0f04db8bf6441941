import * as z from "zod";

export const knownSchema = z
  .object({
    status: z.enum(["new", "known", "harmonic"]),
    name: z.string().nullable(),
    disposition: z.string().nullable(),
    periodRatio: z.number().nullable().describe("For a harmonic: this signal's period over the known one's"),
    source: z.string().nullable().describe("The table or earlier run that lists it"),
  })
  .describe("How the signal stands to the tables of known ones");

export type Known = z.infer<typeof knownSchema>;
