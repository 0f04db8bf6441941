// The few macros that the core's tests need, so that they build with a compiler and nothing else.
#pragma once

#include <cmath>
#include <stdexcept>
#include <string>

namespace exovet::tests {

struct Registration {
  Registration(const char* name, void (*body)());
};

[[noreturn]] void fail(const char* file, int line, const std::string& what);

}  // namespace exovet::tests

#define TEST(name)                                                        \
  static void name();                                                     \
  static const exovet::tests::Registration name##Registered(#name, name); \
  static void name()

#define CHECK(condition) \
  if (!(condition)) exovet::tests::fail(__FILE__, __LINE__, #condition)

#define CHECK_NEAR(actual, expected, tolerance)                                     \
  if (const double got = (actual), want = (expected); !(std::abs(got - want) <= (tolerance))) \
  exovet::tests::fail(__FILE__, __LINE__, #actual " is " + std::to_string(got) + ", not " + std::to_string(want))

#define CHECK_REFUSES(statement)                                          \
  try {                                                                   \
    statement;                                                            \
    exovet::tests::fail(__FILE__, __LINE__, #statement " was accepted");  \
  } catch (const std::invalid_argument&) {                                \
  }
