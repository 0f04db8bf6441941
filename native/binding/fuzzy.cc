#include "binding/fuzzy.h"

#include "core/catalog/silhouette.h"

namespace exovet::binding {
namespace {

const Export fitExport("fuzzyCMeans", [](const Arguments& in, Result& out) {
  const FuzzyInput input(in);
  CpuFuzzySweep sweep(input.points, input.shape, input.membershipsIn(out), in.integer("threads"));
  fitAndReport(in, input, sweep, out);
});

const Export membershipsExport("fuzzyMemberships", [](const Arguments& in, Result& out) {
  const FuzzyInput input(in);
  std::vector<double> totals(input.shape.totalCount());
  CpuFuzzySweep(input.points, input.shape, input.membershipsIn(out), 1).run(in.array<double>("centers"), totals);
});

const Export silhouettesExport("silhouettes", [](const Arguments& in, Result& out) {
  const Span<const uint8_t> labels = in.array<uint8_t>("labels");
  silhouettes(in.array<double>("points"), labels, in.integer("clusters"), in.integer("threads"),
              out.array<double>("silhouettes", labels.size()));
});

}  // namespace
}  // namespace exovet::binding
