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
  texts: string[][];
}

interface CloudChart {
  kind: "cloud";
  words: [string, Value][];
}

type PlotlyChart = LinesChart | BarsChart | MatrixChart;
type Chart = PlotlyChart | CloudChart;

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
