// The parts of summary.json that the page reads. An undefined figure is null.

export interface Estimate {
  n: number;
  mean: number | null;
  halfWidth: number | null;
  low: number | null;
  high: number | null;
}

export interface Statistic {
  kind: "counter" | "tally" | "level";
  members: number;
  figure: string;
  /** Of every figure but the count. */
  unit?: "s";
  estimate: Estimate;
  difference?: Estimate;
  /** Left out if there are very many scenarios. */
  figures?: Partial<Record<string, Estimate>>;
}

export interface Bin {
  min: number;
  max: number;
  count: number;
}

export interface SeriesPoint {
  startSeconds: number;
  mean: number;
  min: number;
  max: number;
}

export interface Series {
  series: SeriesPoint[];
  endSeconds: number;
}

export interface Scenario {
  parameters: Record<string, string>;
  runs: number;
  events: number | null;
  endSeconds: number | null;
  statistics: Record<string, Statistic>;
  drops: Record<string, Record<string, number>>;
  plots?: Record<string, { bins: Bin[] } | Series>;
}

export interface Sweep {
  path: string;
  values: string[];
  numbers: number[] | null;
}

export interface Failure {
  scenario: number;
  replication: number;
  error: string;
  command: string | null;
}

export interface Summary {
  version: string;
  model: string;
  command: string | null;
  seed: number;
  firstReplication: number;
  warmUpSeconds: number;
  settings: Record<string, string>;
  confidence: number;
  replications: number;
  runs: number;
  failedRuns: number;
  partial: boolean;
  precision: { statistic: string; halfWidth: number; relative: boolean; reached: boolean }[];
  unusedParameters: string[];
  sweeps: Sweep[];
  scenarios: Scenario[];
  failures: Failure[];
}
