#include "binding/binding.h"
#include "core/fpp/evidence.h"

namespace exovet::binding {
namespace {

BinnedDip readDip(const Arguments& dip) {
  const Arguments limb = dip.object("limb");
  return {dip.array<float>("offsetDays"), dip.array<float>("exposureDays"), dip.array<float>("flux"),
          dip.array<float>("weight"),     dip.number("periodDays"),         dip.number("depth"),
          dip.number("durationDays"),     {limb.number("u1"), limb.number("u2")}};
}

Field readField(const Arguments& in) {
  const Arguments limits = in.object("limits");
  Field field{{},
              in.array<double>("companions"),
              in.array<double>("background"),
              {limits.number("secondaryDepth"), limits.number("unseenPhases"), limits.number("oddEvenDepth")},
              in.number("durationSlack")};
  for (const Arguments& host : in.list("hosts")) {
    const Body star{host.number("massSun"), host.number("radiusSun"), host.number("teffK"), host.number("logError")};
    field.hosts.push_back({star, host.number("light")});
  }
  return field;
}

const Export weighExport("weighScenarios", [](const Arguments& in, Result& out) {
  out.copy("evidence", weighScenarios(readDip(in.object("dip")), readField(in), in.array<double>("odds"), in.integer("seed")));
});

}  // namespace
}  // namespace exovet::binding
