import type { Keywords } from "../formats/columns.ts";
import type { Mission } from "./types.ts";

export type Catalogue = "TIC" | "KIC" | "EPIC";

const CATALOGUE_OF_PREFIX: Record<string, Catalogue> = {
  tic: "TIC",
  kic: "KIC",
  kplr: "KIC",
  epic: "EPIC",
  ktwo: "EPIC",
};
export const MISSION_OF_CATALOGUE: Record<Catalogue, Mission> = { TIC: "TESS", KIC: "Kepler", EPIC: "K2" };
const CATALOGUE_OF_MISSION: Record<Mission, Catalogue> = { TESS: "TIC", Kepler: "KIC", K2: "EPIC" };

/** One spelling of an id: "tic_0025155310" is "TIC 25155310". A bare number takes the given catalogue. */
export function tidyStarId(text: string | null | undefined, catalogue: Catalogue | null = null): string | null {
  const trimmed = text?.trim().slice(0, 200).replace(/\s+/g, " ");
  if (!trimmed) return null;
  const [, prefix, digits] = /^(tic|kic|kplr|epic|ktwo)?[\s_-]*(\d.*)$/i.exec(trimmed.normalize("NFKC")) ?? [];
  const number = digits && wholeNumberIn(digits);
  if (number === undefined) return trimmed;
  const named = prefix ? CATALOGUE_OF_PREFIX[prefix.toLowerCase()] : catalogue;
  return number ? [named, number].filter(Boolean).join(" ") : null;
}

/** The digits of an id that a spreadsheet has grouped, or written as a float. */
function wholeNumberIn(text: string): string | undefined {
  const [, fraction, power] = /^\d[.,](\d+)e\+?(\d\d?)$/i.exec(text) ?? [];
  // With fewer digits than its exponent, an id has been rounded into another star's.
  if (power) return fraction.length >= Number(power) ? Number(text.replace(",", ".")).toFixed() : undefined;
  const isGrouped = /^\d{1,3}(?:[,.' ]\d{3})+$/.test(text);
  const digits = isGrouped ? text.replace(/\D/g, "") : /^(\d+)(?:[.,]0+)?$/.exec(text)?.[1];
  return digits?.replace(/^0+/, "");
}

export function catalogueOf(id: string | null): Catalogue | null {
  return (/^(TIC|KIC|EPIC) \d+$/.exec(id ?? "")?.[1] as Catalogue | undefined) ?? null;
}

export function starIdInHeader(keywords: Keywords, mission: Mission | null): string | null {
  const object = tidyStarId(keywords.text("OBJECT"), mission && CATALOGUE_OF_MISSION[mission]);
  // Products built on Gaia put its long number in OBJECT.
  if (catalogueOf(object) && (object as string).length < 16) return object;
  const keys: [string, Catalogue | null][] = [
    ["TICID", "TIC"],
    ["TIC_ID", "TIC"],
    ["KEPLERID", mission === "K2" ? "EPIC" : "KIC"],
    ["TARGETID", mission && CATALOGUE_OF_MISSION[mission]],
  ];
  for (const [key, catalogue] of keys) {
    const id = tidyStarId(keywords.text(key), catalogue);
    if (catalogueOf(id)) return id;
  }
  return tidyStarId(keywords.text("OBJECT"));
}

export function starIdInFileName(path: string): string | null {
  const name = path.split(/[/\\]/).at(-1) ?? "";
  const prefixed = /(?<![a-z])(?:tic|kic|kplr|epic|ktwo)[ _-]?\d{3,16}/i.exec(name);
  return tidyStarId(prefixed?.[0] ?? /[-_](0\d{15})[-_]/.exec(name)?.[1], "TIC");
}
