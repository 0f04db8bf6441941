#include "core/read/column.h"

#include <cstring>

namespace exovet {
namespace {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "FITS numbers are swapped on the way in");

uint8_t swapped(uint8_t bits) { return bits; }
uint16_t swapped(uint16_t bits) { return __builtin_bswap16(bits); }
uint32_t swapped(uint32_t bits) { return __builtin_bswap32(bits); }
uint64_t swapped(uint64_t bits) { return __builtin_bswap64(bits); }

template <typename Stored, typename Bits, bool kIsBigEndian = true>
struct Format {
  static constexpr size_t kSize = sizeof(Stored);

  static double load(const uint8_t* at) {
    Bits bits;
    std::memcpy(&bits, at, kSize);
    if (kIsBigEndian) bits = swapped(bits);
    Stored value;
    std::memcpy(&value, &bits, kSize);
    return static_cast<double>(value);
  }
};

template <typename Body>
void withFormat(char type, Body body) {
  switch (type) {
    case 'B': return body(Format<uint8_t, uint8_t>());
    case 'I': return body(Format<int16_t, uint16_t>());
    case 'J': return body(Format<int32_t, uint32_t>());
    case 'K': return body(Format<int64_t, uint64_t>());
    case 'E': return body(Format<float, uint32_t>());
    case 'D': return body(Format<double, uint64_t>());
    case 'n': return body(Format<double, uint64_t, false>());
    default: require(false, "a column's type must be one of B, I, J, K, E, D and n");
  }
}

template <typename Value>
void applyScale(const Column& column, Value* values, size_t count) {
  const double scale = column.scale, zero = column.zero, blank = column.blank;
  if (scale == 1 && zero == 0 && std::isnan(blank)) return;
  for (size_t at = 0; at < count; ++at) values[at] = values[at] == blank ? NAN : zero + scale * values[at];
}

template <typename Value>
void decodeCellsAs(const Column& column, Span<const uint32_t> rows, Span<Value> valuesOut) {
  checkColumn(column);
  for (uint32_t row : rows) require(row < column.rows, "a listed row must be in the column");
  const size_t count = rows.empty() ? column.rows : rows.size(), repeat = column.repeat;
  require(valuesOut.size() == count * repeat, "the output must hold every number of the rows");
  withFormat(column.type, [&](auto format) {
    for (size_t at = 0; at < count; ++at) {
      const uint8_t* cell = column.bytes.data() + column.offset + (rows.empty() ? at : rows[at]) * column.stride;
      Value* values = valuesOut.data() + at * repeat;
      for (size_t item = 0; item < repeat; ++item) values[item] = format.load(cell + item * format.kSize);
    }
  });
  applyScale(column, valuesOut.data(), valuesOut.size());
}

}  // namespace

void checkColumn(const Column& column) {
  withFormat(column.type, [&](auto format) {
    if (column.rows == 0) return;
    const size_t size = column.bytes.size();
    require(column.offset <= size && column.repeat >= 1 && column.repeat <= (size - column.offset) / format.kSize,
            "a column's first cell must lie inside its bytes");
    const size_t cellSize = column.repeat * format.kSize;
    require(column.stride >= cellSize && column.rows - 1 <= (size - column.offset - cellSize) / column.stride,
            "a column's last cell must lie inside its bytes");
  });
}

void decodeRows(const Column& column, Span<const uint32_t> rows, double* valuesOut) {
  const uint8_t* first = column.bytes.data() + column.offset;
  withFormat(column.type, [&, stride = column.stride](auto format) {
    for (size_t at = 0; at < rows.size(); ++at) valuesOut[at] = format.load(first + rows[at] * stride);
  });
  applyScale(column, valuesOut, rows.size());
}

void decodeCells(const Column& column, Span<const uint32_t> rows, Span<double> valuesOut) {
  decodeCellsAs(column, rows, valuesOut);
}

void decodeCells(const Column& column, Span<const uint32_t> rows, Span<float> valuesOut) {
  decodeCellsAs(column, rows, valuesOut);
}

}  // namespace exovet
