import { loadTable } from "../../../web/element/data/load.js";
import type { Table } from "../../../web/element/data/table.js";
import { INITIAL, type Settings } from "../../../web/element/settings/settings.js";

export function load(settings: Partial<Settings>): Promise<Table> {
  return loadTable({ ...INITIAL, ...settings }, new AbortController().signal);
}
