#include <cstdio>
#include <cstring>
#include <vector>

#include "tests/check.h"

namespace exovet::tests {
namespace {

struct Test {
  const char* name;
  void (*body)();
};

std::vector<Test>& registered() {
  static std::vector<Test> tests;
  return tests;
}

}  // namespace

Registration::Registration(const char* name, void (*body)()) { registered().push_back({name, body}); }

void fail(const char* file, int line, const std::string& what) {
  throw std::runtime_error(std::string(file) + ":" + std::to_string(line) + ": " + what);
}

}  // namespace exovet::tests

// An argument runs only the tests whose names contain it.
int main(int argc, char** argv) {
  int passed = 0, failed = 0;
  for (const auto& test : exovet::tests::registered()) {
    if (argc > 1 && !std::strstr(test.name, argv[1])) continue;
    try {
      test.body();
      ++passed;
    } catch (const std::exception& error) {
      std::printf("FAIL %s: %s\n", test.name, error.what());
      ++failed;
    }
  }
  std::printf("%d passed, %d failed\n", passed, failed);
  return failed > 0 || passed == 0;
}
