#include "core/detrend/detrend.h"

#include "binding/curve.h"
#include "core/detrend/oscillation.h"
#include "core/parallel.h"
#include "cuda/gpu.h"

namespace exovet::binding {
namespace {

RawCurve readRawCurve(const Arguments& in) {
  const Curve curve = readCurve(in.object("curve"));
  return {curve.time, curve.flux, curve.weight, in.array<double>("breaks")};
}

const Export detrendExport("detrend", [](const Arguments& in, Result& out) {
  const std::vector<Arguments> inputs = in.list("tasks");
  std::vector<Result> results = out.list("results", inputs.size());
  std::vector<gpu::DetrendTask> tasks;
  for (size_t at = 0; at < inputs.size(); ++at) {
    const RawCurve curve = readRawCurve(inputs[at]);
    const auto output = [&](const char* name) { return results[at].array<float>(name, curve.time.size()); };
    tasks.push_back({curve, {inputs[at].number("finestDays"), inputs[at].number("coarsestDays")},
                     {output("trend"), output("flux"), output("weight")}});
  }
  if (in.flag("onGpu")) {
    gpu::cudaKernels().detrend(tasks, in.integer("threads"));
  } else {
    parallelFor(tasks.size(), in.integer("threads"),
                [&](size_t at, int) { tasks[at].summary = detrend(tasks[at].curve, tasks[at].spacing, tasks[at].out); });
  }
  for (size_t at = 0; at < tasks.size(); ++at) {
    results[at].number("spacingDays", tasks[at].summary.spacingDays);
    results[at].number("redness", tasks[at].summary.redness);
  }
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
