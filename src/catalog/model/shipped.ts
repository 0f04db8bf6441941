/** Each is in models/catalog-NAME: for Kepler's objects of interest, raw pipeline detections, and TESS's objects of interest. */
export const SHIPPED_MODELS = ["kepler", "tce", "tess"] as const;
