#include "core/detrend/detrend.h"

#include "binding/curve.h"
#include "core/detrend/oscillation.h"

namespace exovet::binding {
namespace {

RawCurve readRawCurve(const Arguments& in) {
  const Curve curve = readCurve(in.object("curve"));
  return {curve.time, curve.flux, curve.weight, in.array<double>("breaks")};
}

const Export detrendExport("detrend", [](const Arguments& in, Result& out) {
  const RawCurve curve = readRawCurve(in);
  const size_t size = curve.time.size();
  const Detrended detrended{out.array<float>("trend", size), out.array<float>("flux", size), out.array<float>("weight", size)};
  const SplineSummary summary = detrend(curve, {in.number("finestDays"), in.number("coarsestDays")}, detrended);
  out.number("spacingDays", summary.spacingDays);
  out.number("redness", summary.redness);
});

const Export oscillationExport("fitOscillation", [](const Arguments& in, Result& out) {
  const RawCurve curve = readRawCurve(in);
  const Oscillation oscillation = fitOscillation(curve, out.array<float>("model", curve.time.size()));
  out.copy("cyclesPerDay", oscillation.cyclesPerDay);
  out.number("amplitude", oscillation.amplitude);
  out.number("parametersPerDay", oscillation.parametersPerDay);
});

const Export weighByErrorsExport("weighByErrors", [](const Arguments& in, Result& out) {
  const auto time = in.array<double>("time");
  out.number("distrusted", weighByErrors(time, in.optionalArray<float>("errors"), in.array<double>("breaks"),
                                         out.array<float>("trust", time.size())));
});

}  // namespace
}  // namespace exovet::binding
