import type { FitsFile } from "../../formats/fits.ts";
import type { FitsHeader } from "../../formats/fits-header.ts";
import type { Recipe } from "../part.ts";
import type { ReadOptions } from "../read-options.ts";

/** A kind of FITS file, known by its primary header. */
export interface Product {
  recognises(primary: FitsHeader): boolean;
  recipe(file: FitsFile, options: ReadOptions): Recipe | Promise<Recipe>;
}

export function mentions(header: FitsHeader, key: string, word: string): boolean {
  return header.text(key)?.toLowerCase().includes(word.toLowerCase()) ?? false;
}
