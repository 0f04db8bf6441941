// A kernel is written once, as a row of phases: `team.each(count, body)` calls body(item) for every item, in no
// promised order, and returns when all are done. A body holds no barrier and reads nothing that another item of its
// phase writes. The team is one CPU thread here, and a block of threads under CUDA.
#pragma once

#include "core/portable.h"

namespace exovet {

struct SerialTeam {
  template <typename Body>
  EXOVET_SHARED void each(int count, Body body) const {
    for (int item = 0; item < count; ++item) body(item);
  }

  // Adds one to a counter that other items may share, and returns its former value.
  EXOVET_SHARED int increment(int* counter) const { return (*counter)++; }
};

}  // namespace exovet
