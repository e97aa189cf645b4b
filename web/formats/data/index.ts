export type { ColumnRef, Data, DataFormat, DataLabels, DataSource, LabelledData, ReadOptions } from "./types.js";
