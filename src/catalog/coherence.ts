import { pearson } from "../stats/correlation.ts";
import { mean, sum } from "../stats/descriptive.ts";
import { binaryMetrics } from "../stats/metrics.ts";
import { type PartitionAgreement, partitionAgreement } from "../stats/partitions.ts";
import { indices } from "./arrays.ts";
import { isPlanetClass } from "./tables/labels.ts";

/** How near two sets of soft labels lie. */
export interface Concordance {
  meanSquaredError: number;
  meanCosine: number;
  /** For each class. */
  correlations: (number | null)[];
}

/** How far clusters, found with no labels, follow the labels. */
export interface Coherence extends PartitionAgreement {
  classes: string[];
  /** counts[cluster][class] */
  counts: number[][];
  /** meanMemberships[class][cluster] */
  meanMemberships: number[][];
  /** The class that each cluster stands for in `concordance`. */
  classOfCluster: string[];
  concordance: Concordance;
  /** Of the summed membership in clusters richer in planets than the table, as a score for planets. */
  softRocAuc: number | null;
}

type SoftLabels = readonly (readonly number[])[];

export function concordanceOf(these: SoftLabels, those: SoftLabels): Concordance {
  const dot = (a: readonly number[], b: readonly number[]): number => sum(a.map((value, at) => value * b[at]));
  return {
    meanSquaredError: mean(these.map((row, at) => mean(row.map((value, label) => (value - those[at][label]) ** 2)))),
    meanCosine: mean(
      these.map((row, at) => dot(row, those[at]) / Math.sqrt(dot(row, row) * dot(those[at], those[at]))),
    ),
    correlations: these[0].map((_, label) =>
      pearson(
        these.map((row) => row[label]),
        those.map((row) => row[label]),
      ),
    ),
  };
}

/** Each class takes the free cluster that it favours most, the firmest claim first. Spare clusters go to their best class. */
function pairClusters(meanMemberships: number[][]): number[] {
  const claims = meanMemberships
    .flatMap((shares, label) =>
      shares.map((share, cluster) => ({
        label,
        cluster,
        lift: share - mean(meanMemberships.map((all) => all[cluster])),
      })),
    )
    .sort((a, b) => b.lift - a.lift);
  const classOf = meanMemberships[0].map(() => -1);
  for (const { label, cluster } of claims)
    if (classOf[cluster] < 0 && !classOf.includes(label)) classOf[cluster] = label;
  for (const { label, cluster } of claims) if (classOf[cluster] < 0) classOf[cluster] = label;
  return classOf;
}

/** Concordance is with a model's `probabilities` where they are given, else with the labels themselves. */
export function coherenceOf(
  { memberships, clusters }: { memberships: SoftLabels; clusters: readonly number[] },
  labels: readonly number[],
  classes: string[],
  probabilities: SoftLabels = labels.map((label) => classes.map((_, at) => Number(at === label))),
): Coherence {
  const everyCluster = indices(memberships[0].length);
  const counts = everyCluster.map(() => classes.map(() => 0));
  for (const [row, label] of labels.entries()) counts[clusters[row]][label]++;
  const meanMemberships = classes.map((_, label) => {
    const members = memberships.filter((_, row) => labels[row] === label);
    return everyCluster.map((cluster) => mean(members.map((shares) => shares[cluster])) || 0);
  });
  const classOf = pairClusters(meanMemberships);
  const summed = (shares: readonly number[], isCounted: (cluster: number) => boolean): number =>
    sum(shares.filter((_, cluster) => isCounted(cluster)));
  const byClass = memberships.map((shares) => classes.map((_, label) => summed(shares, (at) => classOf[at] === label)));

  const isPlanet = labels.map((label) => isPlanetClass(classes[label]));
  const planetShare = mean(isPlanet.map(Number));
  const isRich = counts.map((row) => summed(row, (label) => isPlanetClass(classes[label])) / sum(row) > planetShare);
  return {
    classes,
    counts,
    meanMemberships,
    ...partitionAgreement(counts),
    classOfCluster: classOf.map((label) => classes[label]),
    concordance: concordanceOf(byClass, probabilities),
    softRocAuc: binaryMetrics(
      isPlanet,
      memberships.map((shares) => summed(shares, (at) => isRich[at])),
    ).rocAuc,
  };
}
