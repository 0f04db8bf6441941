#include <cstring>
#include <random>
#include <vector>

#include "core/read/points.h"
#include "core/read/text.h"
#include "tests/check.h"

using namespace exovet;

namespace {

Column columnOf(const std::vector<double>& values) {
  return {{reinterpret_cast<const uint8_t*>(values.data()), 8 * values.size()}, 'n', 0, 8, values.size()};
}

std::vector<uint8_t> bytesOf(const char* text) { return {text, text + std::strlen(text)}; }

}  // namespace

TEST(pointsAreMaskedAndNormalised) {
  const std::vector<double> time{1, 2, NAN, 4, 5, 6}, flux{10, 9, 10, NAN, 50, 11}, quality{0, 1, 0, 0, 32, 0};
  PointColumns columns;
  columns.time = columnOf(time), columns.flux = columnOf(flux), columns.quality = columnOf(quality);
  const Selection selection = selectRows(columns, 32, 32);
  CHECK((selection.rows == std::vector<uint32_t>{0, 1, 5}) && selection.masked == 1 && selection.dumpTimes[0] == 5);
  std::vector<double> timeOut(3);
  std::vector<float> fluxOut(3);
  CHECK(gatherPoints(columns, selection, {timeOut, fluxOut, {}, {}, {}, {}, {}}).isRising);
  CHECK_NEAR(fluxOut[1], 0.9, 1e-6);
  CHECK_REFUSES(gatherPoints(columns, {{0, 1, 6}, 0, {}}, {timeOut, fluxOut, {}, {}, {}, {}, {}}));
}

// Under the sanitizers, this fails on any layout that is accepted and then read out of bounds.
TEST(aColumnIsAcceptedOnlyInsideItsBytes) {
  std::mt19937 random(1);
  const std::vector<uint8_t> bytes(64, 1);
  for (int trial = 0; trial < 2000; ++trial) {
    const Column column{bytes, 'J', random() % 70, random() % 20, 1 + random() % 9, 1 + random() % 3};
    std::vector<float> values(column.rows * column.repeat);
    const size_t cell = 4 * column.repeat;
    if (column.stride >= cell && column.offset + (column.rows - 1) * column.stride + cell <= bytes.size()) {
      decodeCells(column, {}, values);
      CHECK(values.back() == static_cast<float>(0x01010101));
    } else {
      CHECK_REFUSES(decodeCells(column, {}, values));
    }
  }
}

TEST(plainLinesStopAtTheFirstUnusualOne) {
  auto text = bytesOf("1,2.5\r\n3,\"x,\"\n4,\"5\"\"\"\n");
  std::vector<uint32_t> bounds(9);
  const PlainRun run = cutPlainLines(text, 0, {2, ',', '\n'}, {}, bounds);
  CHECK(run.rows == 2 && run.end == 14 && countLines(text, '\n').lines == 3);
  std::vector<double> values(2);
  CHECK(parsePlainNumbers(text, bounds, 2, 1, false, values).back() == 1);
  CHECK_REFUSES(parsePlainNumbers(text, bounds, 2, 2, false, values));
}

TEST(anyTextStaysInsideItsBytes) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    std::vector<uint8_t> text(random() % 30);
    for (uint8_t& byte : text) byte = "12.,, \n\n\re-\"\""[random() % 13];
    std::vector<uint32_t> bounds(6);
    const PlainRun run = cutPlainLines(text, random() % 4, {2, ", "[trial % 2], '\n'}, {}, bounds);
    CHECK(run.rows <= 2);
    if (trial % 3 == 0) bounds[random() % 6] = random();
    std::vector<double> values(2);
    parsePlainNumbers(text, bounds, 2, trial % 2, trial % 5 == 0, values);
  }
}
