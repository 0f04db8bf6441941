export interface PartStatus {
  isReady: boolean;
  /** The version and back end where it is ready, else what is missing. */
  detail: string;
}

/** Something that `doctor` reports on and `setup` can add. Each file in `parts` exports one, named as the file is. */
export interface Part {
  name: string;
  /** What needs it, as in "scoring" or "train". */
  neededFor: string;
  /** Whether a plain `setup` readies it. */
  isEssential: boolean;
  check(): Promise<PartStatus>;
  install(): Promise<void>;
}
