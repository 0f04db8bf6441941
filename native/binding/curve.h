// The arguments that many kernels share.
#pragma once

#include <functional>

#include "binding/binding.h"
#include "core/curve.h"

namespace exovet::binding {

inline Curve readCurve(const Arguments& curve) {
  return {curve.array<double>("time"), curve.array<float>("flux"), curve.array<float>("weight")};
}

// A null period is a single event.
inline Windows readWindows(const Arguments& windows) {
  return {windows.has("periodDays") ? windows.number("periodDays") : 0, windows.number("epoch"),
          windows.number("durationDays")};
}

inline std::vector<Windows> readWindowsList(const Arguments& arguments, const char* name) {
  std::vector<Windows> all;
  for (const Arguments& windows : arguments.list(name)) all.push_back(readWindows(windows));
  return all;
}

inline size_t readCount(const Arguments& arguments, const char* name) {
  const int count = arguments.integer(name);
  require(count >= 0 && count <= 1 << 24, "a count must be from 0 to 2^24");
  return count;
}

// One field of each row, as a Float64Array. `field` is a pointer to a member, or a function of the row.
template <typename Row, typename Field>
void writeColumn(Result& out, const char* name, const std::vector<Row>& rows, Field field) {
  std::transform(rows.begin(), rows.end(), out.array<double>(name, rows.size()).begin(),
                 [&](const Row& row) { return std::invoke(field, row); });
}

}  // namespace exovet::binding
