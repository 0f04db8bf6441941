#include "core/catalog/forest.h"

#include "binding/binding.h"

namespace exovet::binding {
namespace {

Forest readForest(const Arguments& in) {
  return Forest({in.array<int32_t>("roots"), in.array<int32_t>("left"), in.array<uint8_t>("feature"),
                 in.array<uint8_t>("missingLeft"), in.array<float>("value"), in.array<float>("cover"),
                 in.integer("features"), in.integer("outputs")});
}

const Export marginsExport("forestMargins", [](const Arguments& in, Result& out) {
  const Forest forest = readForest(in.object("forest"));
  const Span<const float> rows = in.array<float>("rows");
  forestMargins(forest, rows, in.integer("threads"), out.array<double>("margins", forest.countRows(rows) * forest.outputs));
});

const Export termsExport("forestTerms", [](const Arguments& in, Result& out) {
  const Forest forest = readForest(in.object("forest"));
  const Span<const float> rows = in.array<float>("rows");
  const Span<double> terms = out.array<double>("terms", rows.size() * forest.outputs);
  if (in.text("method") == "shap") {
    treeShap(forest, rows, in.integer("threads"), terms);
  } else {
    pathContributions(forest, rows, terms);
  }
  expectedMargins(forest, out.array<double>("expected", forest.outputs));
});

}  // namespace
}  // namespace exovet::binding
