import * as z from "zod";

export const termSchema = z.object({
  feature: z.string(),
  value: z.number().nullable(),
  shap: z.number().describe("What it adds to the log odds of a planet; negative where it speaks against one"),
  words: z.string().describe('The feature with its value, such as "period = 3.29 d"'),
});

const assessmentSchema = z.object({
  cluster: z.number().int().describe("From 0, by rising period"),
  regime: z.string().describe("The cluster in words"),
  memberships: z.array(z.number()),
  ambiguity: z.number().describe("0 at a cluster's centre, and 1 where all clusters have equal claims"),
  planetProbability: z.number().describe("From catalogue values alone, without the light curve"),
  leadingTerms: z.array(termSchema).describe("The largest SHAP terms first"),
});

export const candidateAssessmentSchema = assessmentSchema.extend({
  model: z.string(),
  summary: z.string().describe("The same in sentences"),
});

export type Term = z.infer<typeof termSchema>;
export type Assessment = z.infer<typeof assessmentSchema>;
export type CandidateAssessment = z.infer<typeof candidateAssessmentSchema>;

/** "For a planet: …. Against: …." */
export function describeTerms(terms: readonly Pick<Term, "words" | "shap">[], subject = "a planet"): string {
  const side = (title: string, sign: number): string[] => {
    const words = terms.filter(({ shap }) => Math.sign(shap) === sign).map((term) => term.words);
    return words.length > 0 ? [`${title}: ${words.join("; ")}.`] : [];
  };
  return [...side(`For ${subject}`, 1), ...side("Against", -1)].join(" ");
}
