#include "core/parallel.h"

#include <vector>

#include "core/span.h"
#include "tests/check.h"

using namespace exovet;

TEST(parallelForRunsEachTaskOnce) {
  std::vector<int> runs(1001);
  parallelFor(runs.size(), 3, [&](size_t task, int) { ++runs[task]; });
  for (int count : runs) CHECK(count == 1);
}

TEST(parallelForPassesOnAnException) {
  CHECK_REFUSES(parallelFor(100, 3, [](size_t task, int) { require(task != 77, "refused"); }));
}
