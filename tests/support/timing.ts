/** The curve with all that happens in it made early and late in turn, while its times stay as they are. */
export function withTimingVariations(curve, amplitudeDays, cycleDays) {
  const { time, flux, sources } = curve;
  const moved = flux.map((own, point) => {
    const delayDays = amplitudeDays * Math.sin((2 * Math.PI * (time[point] - time[0])) / cycleDays);
    const from = point - Math.round(delayDays / sources[0].cadenceDays);
    return Math.abs(time[from] + delayDays - time[point]) < sources[0].cadenceDays ? flux[from] : own;
  });
  return { ...curve, flux: moved };
}
