// The arguments that many kernels share.
#pragma once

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

}  // namespace exovet::binding
