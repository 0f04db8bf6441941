#include "binding/binding.h"

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#endif

namespace exovet::binding {
namespace {

// Linux refuses a read lease on a file that is open for writing. False where that cannot be told.
bool isOpenForWriting([[maybe_unused]] const std::string& path) {
#ifdef __linux__
  const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return false;
  // A writer that arrives during the lease raises this signal, and the usual one would end the process.
  const bool isRefused =
      fcntl(descriptor, F_SETSIG, SIGURG) == 0 && fcntl(descriptor, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
  close(descriptor);
  return isRefused;
#else
  return false;
#endif
}

void fileUseKernel(const Arguments& arguments, Result& result) {
  result.flag("isOpenForWriting", isOpenForWriting(arguments.text("path")));
}

const Export fileUseExport("fileUse", &fileUseKernel);

}  // namespace
}  // namespace exovet::binding
