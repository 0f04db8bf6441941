#include "core/read/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string_view>

namespace exovet {
namespace {

using Text = std::string_view;

Text textOf(Span<const uint8_t> bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

bool isSpace(char byte) { return static_cast<unsigned char>(byte) <= ' '; }

Text trimmed(Text text) {
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

// Where the cell that starts at `from` ends, or npos where there is none or its quotes are not plain.
size_t cellEnd(Text line, size_t from, char delimiter, bool hasQuotes) {
  if (from > line.size()) return Text::npos;
  const bool isSpaced = delimiter == ' ';
  while (isSpaced && from < line.size() && isSpace(line[from])) ++from;
  if (isSpaced && from == line.size()) return Text::npos;
  const auto endFrom = [&](size_t at) {
    if (!isSpaced) return std::min(line.find(delimiter, at), line.size());
    while (at < line.size() && !isSpace(line[at])) ++at;
    return at;
  };
  if (!hasQuotes) return endFrom(from);
  if (from == line.size() || line[from] != '"') return line.find('"', from) < endFrom(from) ? Text::npos : endFrom(from);
  const size_t closing = line.find('"', from + 1);
  if (closing == Text::npos) return Text::npos;
  const size_t end = endFrom(closing + 1);
  return trimmed(line.substr(closing + 1, end - closing - 1)).empty() ? end : Text::npos;
}

bool parsePlain(Text cell, double& value) {
#ifdef __cpp_lib_to_chars
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  return error == std::errc() && end == cell.data() + cell.size() && !std::isinf(value);
#else
  // This standard library cannot, so the caller reads every cell.
  return static_cast<void>(cell), static_cast<void>(value), false;
#endif
}

bool parseWithComma(Text cell, double& value) {
  char copy[64];
  if (cell.size() > sizeof copy || cell.find('.') != Text::npos) return false;
  std::replace_copy(cell.begin(), cell.end(), copy, ',', '.');
  return parsePlain({copy, cell.size()}, value);
}

}  // namespace

LineCount countLines(Span<const uint8_t> bytes, char newline) {
  const Text text = textOf(bytes);
  LineCount count;
  for (size_t start = 0; start < text.size(); ++count.lines) {
    const size_t end = std::min(text.find(newline, start), text.size());
    count.longest = std::max(count.longest, end - start);
    start = end + 1;
  }
  return count;
}

PlainRun cutPlainLines(Span<uint8_t> bytes, size_t start, const TextShape& shape, Span<const uint8_t> header,
                       Span<uint32_t> boundsOut) {
  require(bytes.size() < UINT32_MAX && shape.width > 0, "the text must be under 4 GB and have a column");
  const Text text = textOf(bytes), names = trimmed(textOf(header));
  PlainRun run{0, start};
  while (run.end < text.size() && run.rows < boundsOut.size() / (shape.width + 1)) {
    const Text line = text.substr(run.end, text.find(shape.newline, run.end) - run.end);
    const auto isFiller = [&](char byte) { return isSpace(byte) || byte == shape.delimiter || byte == '"'; };
    if (std::all_of(line.begin(), line.end(), isFiller) || trimmed(line) == names || trimmed(line)[0] == '#') break;
    const bool hasQuotes = line.find('"') != Text::npos;
    uint32_t* bounds = &boundsOut[run.rows * (shape.width + 1)];
    bounds[0] = static_cast<uint32_t>(run.end);
    size_t from = 0;
    for (size_t cell = 1; cell <= shape.width; ++cell) {
      const size_t end = cellEnd(line, from, shape.delimiter, hasQuotes);
      if (end == Text::npos) return run;
      from = end + 1;
      bounds[cell] = static_cast<uint32_t>(run.end + from);
    }
    if (from < line.size() && !std::all_of(line.begin() + from, line.end(), isFiller)) break;
    if (hasQuotes) std::replace(&bytes[run.end], &bytes[run.end] + line.size(), '"', ' ');
    run = {run.rows + 1, run.end + line.size() + 1};
  }
  return run;
}

std::vector<uint32_t> parsePlainNumbers(Span<const uint8_t> bytes, Span<const uint32_t> bounds, size_t width,
                                        size_t column, bool hasDecimalComma, Span<double> valuesOut) {
  require(column < width && valuesOut.size() <= bounds.size() / (width + 1), "the column and rows must have bounds");
  const Text text = textOf(bytes);
  std::vector<uint32_t> others;
  for (size_t row = 0; row < valuesOut.size(); ++row) {
    const size_t start = bounds[row * (width + 1) + column], next = bounds[row * (width + 1) + column + 1];
    const Text cell = next > start && start < text.size() ? trimmed(text.substr(start, next - 1 - start)) : Text();
    double& value = valuesOut[row] = NAN;
    if (cell.empty() || (hasDecimalComma ? parseWithComma(cell, value) : parsePlain(cell, value))) continue;
    others.push_back(static_cast<uint32_t>(row));
  }
  return others;
}

}  // namespace exovet
