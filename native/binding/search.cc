#include "core/search/search.h"

#include "binding/curve.h"

namespace exovet::binding {
namespace {

RedNoise readNoise(const Arguments& in) {
  const Arguments noise = in.object("noise");
  return {noise.array<double>("durationDays"), noise.array<double>("factor")};
}

SearchPlan readPlan(const Arguments& in, const Curve& curve) {
  const Arguments range = in.object("range");
  return {curve.time,
          {range.number("shortestDays"), range.number("longestDays"), range.number("durationAtOneDay"), range.flag("isWide")},
          readNoise(in)};
}

void writePeaks(const std::vector<Peak>& peaks, Result& out) {
  writeColumn(out, "periodDays", peaks, &Peak::periodDays);
  writeColumn(out, "epoch", peaks, &Peak::epoch);
  writeColumn(out, "durationDays", peaks, &Peak::durationDays);
  writeColumn(out, "snr", peaks, &Peak::snr);
}

const Export redNoiseExport("measureRedNoise", [](const Arguments& in, Result& out) {
  const auto durations = in.array<double>("durationDays");
  measureRedNoise(readCurve(in.object("curve")), durations, out.array<double>("factor", durations.size()));
});

const Export countExport("countTrials", [](const Arguments& in, Result& out) {
  out.number("trials", readPlan(in, readCurve(in.object("curve"))).trials);
});

const Export periodsExport("searchPeriods", [](const Arguments& in, Result& out) {
  const Curve curve = readCurve(in.object("curve"));
  writePeaks(searchPeriods(curve, readPlan(in, curve), in.integer("threads")), out);
});

const Export eventsExport("searchEvents", [](const Arguments& in, Result& out) {
  writePeaks(searchEvents(readCurve(in.object("curve")), readNoise(in), in.number("leastSnr"), readCount(in, "most")), out);
});

}  // namespace
}  // namespace exovet::binding
