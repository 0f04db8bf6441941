import { rounded } from "../../base/text.ts";
import { fail, notRun, pass, SIGNIFICANT_SNR, type VettingTest } from "../test.ts";

export const significance: VettingTest = {
  name: "significance",
  run({ snr, events }) {
    if (events.orbit.length === 0) return notRun("No transit falls in the data at these times.");
    const found = `SNR ${rounded(snr)} with red noise allowed for`;
    return snr >= SIGNIFICANT_SNR
      ? pass(snr, SIGNIFICANT_SNR, `The dip is significant: ${found}.`)
      : fail("inconclusive", snr, SIGNIFICANT_SNR, `There is no significant signal at these times: ${found}.`);
  },
};
