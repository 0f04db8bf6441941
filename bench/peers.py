"""The Python tools that exovet-fast is measured against.

Reads {"job", "runs", ...settings} on stdin, and prints the job's answer with its best time as "ms".
Each job does its untimed preparation, then returns the function to time.
"""
import json
import sys
from time import perf_counter

import numpy as np


def load_pdcsap(files):
    from astropy.io import fits

    columns = []
    for file in files:
        rows = fits.getdata(file, 1)
        pair = np.array([rows["TIME"], rows["PDCSAP_FLUX"]], dtype=float)
        pair = pair[:, np.isfinite(pair).all(axis=0)]
        pair[1] /= np.median(pair[1])
        columns.append(pair)
    time, flux = np.hstack(columns)
    order = time.argsort()
    return time[order], flux[order]


def clipped_spline(time, flux, spacing):
    """Up to five fits, each without the last one's 3-sigma outliers."""
    from scipy.interpolate import LSQUnivariateSpline

    ends = [time[0], time[-1]]
    knots = np.linspace(*ends, int(np.ptp(time) / spacing) + 2)[1:-1]
    used = np.full(time.size, True)
    for _ in range(5):
        trend = LSQUnivariateSpline(time[used], flux[used], knots, bbox=ends)(time)
        misfit = np.abs(flux - trend)
        before, used = used, misfit < 3 * 1.48 * np.median(misfit)
        if np.array_equal(before, used):
            break
    return trend, misfit[used], knots.size + 4


def detrend(time, flux):
    """The spline of lowest BIC among 20 knot spacings, in segments split at gaps, as AstroNet does."""
    edges = np.flatnonzero(np.diff(time) > 0.75) + 1
    segments = [pair for pair in zip(np.split(time, edges), np.split(flux, edges)) if pair[0].size > 20]
    trends = {}
    for spacing in np.geomspace(0.5, 20, 20):
        try:
            fits = [clipped_spline(*segment, spacing) for segment in segments]
        except ValueError:
            continue
        misfit = np.concatenate([fit[1] for fit in fits])
        bic = misfit.size * np.log(np.mean(misfit**2)) + np.log(misfit.size) * sum(fit[2] for fit in fits)
        trends[bic] = np.concatenate([fit[0] for fit in fits])
    time, flux = (np.concatenate(column) for column in zip(*segments))
    return time, flux / trends[min(trends)]


def views(files, period):
    from scipy.stats import binned_statistic

    def job():
        time, flux = detrend(*load_pdcsap(files))
        phase = np.mod(time / period, 1)
        for bins, span in ((201, None), (61, (0.45, 0.55))):
            binned_statistic(phase, flux, "median", bins, range=span)

    return job


def box_search(time, flux):
    """Ofir's grid for the Sun, three times oversampled, from 0.5 d to half the span, with six durations."""
    from astropy.timeseries import BoxLeastSquares

    span = np.ptp(time)
    periods = np.arange(np.cbrt(2 / span), np.cbrt(2), 0.0756 / (9 * span)) ** -3
    return BoxLeastSquares(time, flux).power(periods, np.array([1, 1.5, 2, 3, 4, 6]) / 24)


def bls(files):
    curve = detrend(*load_pdcsap(files))
    return lambda: {"periods": box_search(*curve).period.size}


def bls_peaks(files):
    """The highest peak of each curve. A file holds its float64 times, then its fluxes."""

    def peak(file):
        time, flux = detrend(*np.fromfile(file).reshape(2, -1))
        found = box_search(time, flux)
        best = found.power.argmax()
        sigma = 1.4826 * np.median(np.abs(flux - np.median(flux)))
        return {"periodDays": found.period[best], "snr": found.depth_snr[best] / sigma}

    return lambda: {"peaks": [peak(file) for file in files]}


def tce_features(table):
    import pandas as pd

    rows = pd.read_csv(table, comment="#")
    rows = rows[(rows.tce_rogue_flag == 0) & (rows.tce_depth > 0)]
    features = rows[["tce_period", "tce_duration", "tce_depth", "tce_model_snr"]].to_numpy(float, copy=True)
    features[:, :3] = np.log10(features[:, :3])
    features = np.clip(features, *np.percentile(features, (0.5, 99.5), axis=0))
    return (features - features.mean(axis=0)) / features.std(axis=0)


def memberships(features):
    from skfuzzy import cmeans

    return cmeans(features.T, c=3, m=2, error=1e-5, maxiter=1000, seed=42)[1]


def fcm(table):
    features = tce_features(table)
    memberships(features[:100])
    return lambda: {"rows": memberships(features).shape[1]}


def silhouette(table):
    from sklearn.metrics import silhouette_score

    features = tce_features(table)
    labels = memberships(features).argmax(axis=0)
    return lambda: {"silhouette": silhouette_score(features, labels)}


settings = json.load(sys.stdin)
name, runs = settings.pop("job"), settings.pop("runs")
timed = {job.__name__: job for job in (views, bls, bls_peaks, fcm, silhouette)}[name](**settings)
times = []
for _ in range(runs):
    started = perf_counter()
    answer = timed()
    times.append(1000 * (perf_counter() - started))
json.dump({**(answer or {}), "ms": min(times)}, sys.stdout, default=float)
