#include "binding/binding.h"
#include "core/read/points.h"

namespace exovet::binding {
namespace {

// The layout crosses as one array, since every property read costs more than decoding a hundred rows.
Column columnOf(const Arguments& arguments, const char* name) {
  if (!arguments.has(name)) return {};
  const Arguments view = arguments.object(name);
  const auto layout = view.array<double>("layout");
  require(layout.size() == 8, "a column's layout must have 8 numbers");
  for (double size : layout.slice(0, 5)) require(size >= 0 && size <= UINT32_MAX, "a column's sizes must be in range");
  const auto size = [&](int at) { return static_cast<size_t>(layout[at]); };
  const Column column{view.array<uint8_t>("bytes"), static_cast<char>(size(0)), size(1), size(2), size(3), size(4),
                      layout[5], layout[6], layout[7]};
  checkColumn(column);
  return column;
}

uint32_t bitsOf(const Arguments& arguments, const char* name) { return static_cast<uint32_t>(arguments.integer(name)); }

void decodeCellsKernel(const Arguments& arguments, Result& result) {
  const Column column = columnOf(arguments, "column");
  const auto rows = arguments.optionalArray<uint32_t>("rows");
  require(rows.size() <= column.rows, "there must be no more rows listed than the column has");
  const size_t size = (rows.empty() ? column.rows : rows.size()) * column.repeat;
  if (arguments.flag("isSingle")) {
    decodeCells(column, rows, result.array<float>("values", size));
  } else {
    decodeCells(column, rows, result.array<double>("values", size));
  }
}

void selectRowsKernel(const Arguments& arguments, Result& result) {
  PointColumns columns;
  columns.time = columnOf(arguments, "time");
  columns.quality = columnOf(arguments, "quality");
  result.copy("rows", selectRows(columns, bitsOf(arguments, "mask"), 0).rows);
}

void gatherPointsKernel(const Arguments& arguments, Result& result) {
  const PointColumns columns{columnOf(arguments, "time"),           columnOf(arguments, "flux"),
                             columnOf(arguments, "fluxErr"),        columnOf(arguments, "quality"),
                             columnOf(arguments, "centroidColumn"), columnOf(arguments, "centroidRow"),
                             columnOf(arguments, "background"),     columnOf(arguments, "uncorrectedFlux")};
  const Selection selection = selectRows(columns, bitsOf(arguments, "mask"), bitsOf(arguments, "dumpBits"));
  const size_t count = selection.rows.size();
  const auto arrayFor = [&](const char* name, const Column& column) {
    return column.bytes.empty() ? Span<float>() : result.array<float>(name, count);
  };
  const Points points{result.array<double>("time", count),
                      result.array<float>("flux", count),
                      arrayFor("fluxErr", columns.fluxErr),
                      arrayFor("centroidColumn", columns.centroidColumn),
                      arrayFor("centroidRow", columns.centroidRow),
                      arrayFor("background", columns.background),
                      arrayFor("uncorrectedFlux", columns.uncorrectedFlux)};
  const PointSummary summary = gatherPoints(columns, selection, points);
  result.copy("dumpTimes", selection.dumpTimes);
  result.number("masked", static_cast<double>(selection.masked));
  result.number("medianFlux", summary.medianFlux);
  result.flag("isRising", summary.isRising);
  result.flag("hasFluxErr", summary.hasFluxErr);
  result.flag("hasCentroid", summary.hasCentroid);
  result.flag("hasBackground", summary.hasBackground);
  result.flag("hasUncorrectedFlux", summary.hasUncorrectedFlux);
}

const Export decodeCellsExport("decodeCells", &decodeCellsKernel);
const Export selectRowsExport("selectRows", &selectRowsKernel);
const Export gatherPointsExport("gatherPoints", &gatherPointsKernel);

}  // namespace
}  // namespace exovet::binding
