// The data that the templates embed. `src/chart.rs` writes the charts.

/** JSON has no NaN or infinity: they arrive as null. */
type Value = number | null;

interface Series<T> {
  name: string;
  colour: string;
  values: T[];
}

interface LinesChart {
  kind: "lines";
  xTitle: string;
  yTitle: string;
  series: Series<[Value, Value]>[];
}

interface BarsChart {
  kind: "bars";
  valueTitle: string;
  stacked: boolean;
  categories: string[];
  series: Series<Value>[];
}

interface MatrixChart {
  kind: "matrix";
  rowTitle: string;
  columnTitle: string;
  rows: string[];
  columns: string[];
  values: Value[][];
  shading: "counts" | "differences" | "periods";
  texts: string[][];
}

interface SharesChart {
  kind: "shares";
  starts: string[];
  series: Series<[share: number, low: number, high: number] | null>[];
  rough: number[];
  level: Value;
  alerts: [start: string, end: string | null][];
}

interface VolumeChart {
  kind: "volume";
  starts: string[];
  posts: [posts: number, atFullLength: number][];
}

interface CloudChart {
  kind: "cloud";
  words: [string, Value][];
}

type PlotlyChart = LinesChart | BarsChart | MatrixChart | SharesChart | VolumeChart;
type Chart = PlotlyChart | CloudChart;

/** `src/intensity.rs` writes this. */
interface IntensityMatrix {
  words: [text: string, posts: number, isSentiment: boolean, isEmoji: boolean, quotes: number[]][];
  precisions: { step: number; bands: Band[] }[];
}

interface Band {
  intensity: number;
  posts: number;
  cells: [word: number, posts: number, pull: number][];
}

/** A word at one intensity. */
interface BandWord {
  text: string;
  posts: number;
  pull: number;
  allPosts: number;
  quotes: number[];
}

interface Plot {
  traces: Plotly.Data[];
  layout: Partial<Plotly.Layout>;
}

interface CloudWord {
  text: string;
  weight: number;
  colour: string;
}

/** A rectangle, by its centre. */
interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}
