// How a block's threads share out a phase. CUDA gives each thread its share and a barrier;
// the host check gives the same shares to a plain loop over threads.
#pragma once

#include "core/portable.h"

namespace exovet::gpu {

constexpr int kThreads = 256;
constexpr int kWarpThreads = 32;
constexpr int kWarps = kThreads / kWarpThreads;

// `Threads::all(work)` calls work(thread) for each thread of the block, and returns when all are done.
template <typename Threads>
struct BlockTeam : Threads {
  static constexpr int kLanes = 1;

  template <typename Body>
  EXOVET_SHARED void each(int count, Body body) const {
    Threads::all([&](int thread) {
      for (int item = thread; item < count; item += kThreads) body(item);
    });
  }

  // A few groups each take the whole block; many take a warp each.
  template <typename SizeOf, typename Body>
  EXOVET_SHARED void eachIn(int groups, SizeOf sizeOf, Body body) const {
    const int width = groups < kWarps ? kThreads : kWarpThreads;
    Threads::all([&](int thread) {
      for (int group = thread / width; group < groups; group += kThreads / width) {
        for (int item = thread % width, size = sizeOf(group); item < size; item += width) body(group, item);
      }
    });
  }

  // A warp takes a row, so its loads are of neighbours.
  template <typename Body>
  EXOVET_SHARED void eachCell(int rows, int columns, Body body) const {
    Threads::all([&](int thread) {
      for (int row = thread / kWarpThreads; row < rows; row += kWarps) {
        for (int column = thread % kWarpThreads; column < columns; column += kWarpThreads) body(row, column);
      }
    });
  }
};

// For a kernel that needs no shared memory.
struct Nothing {};

}  // namespace exovet::gpu
