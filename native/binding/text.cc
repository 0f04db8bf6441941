#include "core/read/text.h"

#include "binding/binding.h"

namespace exovet::binding {
namespace {

size_t sizeOf(const Arguments& arguments, const char* name) {
  const int size = arguments.integer(name);
  require(size >= 0, "a size must not be negative");
  return size;
}

template <typename T>
Span<T> writable(const Arguments& arguments, const char* name) {
  const auto values = arguments.array<T>(name);
  return {const_cast<T*>(values.data()), values.size()};
}

// It fills the caller's `bounds`, between whose runs the caller adds the unusual rows.
void cutPlainLinesKernel(const Arguments& arguments, Result& result) {
  const TextShape shape{sizeOf(arguments, "width"), static_cast<char>(arguments.integer("delimiter")),
                        static_cast<char>(arguments.integer("newline"))};
  const PlainRun run = cutPlainLines(writable<uint8_t>(arguments, "bytes"), sizeOf(arguments, "start"), shape,
                                     arguments.array<uint8_t>("header"), writable<uint32_t>(arguments, "bounds"));
  result.number("rows", static_cast<double>(run.rows));
  result.number("end", static_cast<double>(run.end));
}

void parsePlainNumbersKernel(const Arguments& arguments, Result& result) {
  const auto bounds = arguments.array<uint32_t>("bounds");
  const size_t width = sizeOf(arguments, "width");
  const auto values = result.array<double>("values", bounds.size() / (width + 1));
  result.copy("others", parsePlainNumbers(arguments.array<uint8_t>("bytes"), bounds, width, sizeOf(arguments, "column"),
                                          arguments.flag("hasDecimalComma"), values));
}

void countLinesKernel(const Arguments& arguments, Result& result) {
  const LineCount count = countLines(arguments.array<uint8_t>("bytes"), static_cast<char>(arguments.integer("newline")));
  result.number("lines", static_cast<double>(count.lines));
  result.number("longest", static_cast<double>(count.longest));
}

const Export countLinesExport("countLines", &countLinesKernel);
const Export cutPlainLinesExport("cutPlainLines", &cutPlainLinesKernel);
const Export parsePlainNumbersExport("parsePlainNumbers", &parsePlainNumbersKernel);

}  // namespace
}  // namespace exovet::binding
