#include "binding/curve.h"
#include "core/transit/events.h"
#include "core/transit/fit.h"

namespace exovet::binding {
namespace {

LimbDarkening readLimb(const Arguments& in) {
  const Arguments limb = in.object("limb");
  return {limb.number("u1"), limb.number("u2")};
}

Transit readTransit(const Arguments& in) {
  const Arguments transit = in.object("transit");
  return {readWindows(transit), transit.number("depth"), transit.number("radiusRatio"), transit.number("impact"),
          readLimb(transit)};
}

template <typename Row, typename Field>
void writeEstimates(Result out, const std::vector<Row>& rows, Field field) {
  writeColumn(out, "value", rows, [&](const Row& row) { return std::invoke(field, row).value; });
  writeColumn(out, "weight", rows, [&](const Row& row) { return std::invoke(field, row).weight; });
}

const Export hiddenLightExport("hiddenLight", [](const Arguments& in, Result& out) {
  out.number("share", hiddenLight(in.number("radiusRatio"), in.number("impact"), readLimb(in)));
});

const Export radiusRatioExport("radiusRatioFor", [](const Arguments& in, Result& out) {
  out.number("radiusRatio", radiusRatioFor(in.number("depth"), in.number("grazing"), readLimb(in)));
});

const Export applyExport("applyTransits", [](const Arguments& in, Result& out) {
  const auto time = in.array<double>("time");
  const Span<float> flux = out.array<float>("flux", time.size());
  std::fill(flux.begin(), flux.end(), 1.0f);
  applyTransits(time, readTransit(in), flux);
});

const Export fitExport("fitTransit", [](const Arguments& in, Result& out) {
  const TransitFit fit = fitTransit(readCurve(in.object("curve")), readTransit(in), in.flag("isTimingFixed"),
                                    in.number("longestDays"));
  out.number("periodDays", fit.transit.windows.periodDays);
  out.number("epoch", fit.transit.windows.epoch);
  out.number("durationDays", fit.transit.windows.durationDays);
  out.number("depth", fit.transit.depth);
  out.number("radiusRatio", fit.transit.radiusRatio);
  out.number("impact", fit.transit.impact);
  out.number("leastGrazingSquared", fit.leastGrazingSquared);
  out.number("chiSquare", fit.chiSquare);
  out.number("points", fit.points);
  Result errors = out.object("errors");
  errors.number("epoch", fit.epochError);
  errors.number("periodDays", fit.periodError);
  errors.number("epochPeriodCovariance", fit.epochPeriodCovariance);
  errors.number("depth", fit.depthError);
  errors.number("durationDays", fit.durationError);
  errors.number("grazingSquared", fit.grazingSquaredError);
});

const Export eventsExport("measureEvents", [](const Arguments& in, Result& out) {
  const std::vector<TransitEvent> events = measureEvents(readCurve(in.object("curve")), readTransit(in));
  writeColumn(out, "orbit", events, &TransitEvent::orbit);
  writeColumn(out, "center", events, &TransitEvent::center);
  writeColumn(out, "coverage", events, &TransitEvent::coverage);
  writeColumn(out, "gapDistanceDays", events, &TransitEvent::gapDistanceDays);
  writeEstimates(out.object("depth"), events, &TransitEvent::depth);
  writeEstimates(out.object("firstHalf"), events, &TransitEvent::firstHalf);
  writeEstimates(out.object("secondHalf"), events, &TransitEvent::secondHalf);
  writeEstimates(out.object("before"), events, &TransitEvent::before);
  writeEstimates(out.object("after"), events, &TransitEvent::after);
  writeEstimates(out.object("delayDays"), events, &TransitEvent::delayDays);
});

const Export shiftsExport("measureShifts", [](const Arguments& in, Result& out) {
  const auto shifts = measureShifts(readCurve(in.object("curve")), in.array<float>("values"), readWindows(in.object("windows")));
  writeEstimates(out, shifts, [](const Estimate& shift) { return shift; });
});

}  // namespace
}  // namespace exovet::binding
