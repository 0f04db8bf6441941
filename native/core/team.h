// A kernel is written once, as a row of phases: `team.each(count, body)` calls body(item) for every item, in no
// promised order, and returns when all are done. A body holds no barrier and reads nothing that another item of its
// phase writes. The team is one CPU thread here, and a block of threads under CUDA.
#pragma once

#include "core/portable.h"

namespace exovet {

struct SerialTeam {
  // How many neighbouring floats one item should take on: a vector register's worth.
  static constexpr int kLanes = 16;

  template <typename Body>
  EXOVET_SHARED void each(int count, Body body) const {
    for (int item = 0; item < count; ++item) body(item);
  }

  // One phase over the items of several groups: body(group, item) for each item below sizeOf(group).
  // Neighbouring items may share a vector register.
  template <typename SizeOf, typename Body>
  EXOVET_SHARED void eachIn(int groups, SizeOf sizeOf, Body body) const {
    for (int group = 0; group < groups; ++group) {
      const int size = sizeOf(group);
#pragma GCC ivdep
      for (int item = 0; item < size; ++item) body(group, item);
    }
  }

  template <typename Body>
  EXOVET_SHARED void eachCell(int rows, int columns, Body body) const {
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) body(row, column);
    }
  }

  // Adds one to a counter that other items may share, and returns its former value.
  EXOVET_SHARED int increment(int* counter) const { return (*counter)++; }
};

}  // namespace exovet
