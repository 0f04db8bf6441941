import { identifyFile } from "../../lightcurve/identify.ts";
import { type SurveyFile, stampOf } from "../targets.ts";

/** Gives each file's star and stamp, in order. */
export default async function identify(paths: string[]): Promise<Omit<SurveyFile, "path">[]> {
  const files = [];
  for (const path of paths) files.push({ stamp: stampOf(path), id: await identifyFile(path) });
  return files;
}
