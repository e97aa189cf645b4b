import { isTextSource } from "../../formats/text.js";
import { DATA_FIELDS, only, type Settings } from "../settings/settings.js";
import type { Figure } from "../state/figure.js";
import { textIn } from "./read-source.js";
import type { Source } from "./table.js";

/** The data settings of a figure, with files, arrays and the contents of addresses as text that gives the same rows. */
export async function portable({ settings, dataset }: Figure): Promise<Partial<Settings>> {
  const { data, testData } = dataset?.table.sources ?? settings;
  return {
    ...only(DATA_FIELDS, settings),
    data: await asText(data, settings.encoding),
    testData: await asText(testData, settings.encoding),
    src: undefined,
    testSrc: undefined,
    encoding: undefined,
  };
}

async function asText(source: Source | undefined, encoding: string | undefined): Promise<string | undefined> {
  if (source === undefined) return undefined;
  // After a blank first line, what starts the second would be taken for indentation.
  if (isTextSource(source)) return (await textIn(source, encoding)).replace(/^\s*\n/, "");
  const { X, y, featureNames } = source;
  return JSON.stringify({ X: "data" in X ? Object.assign({ data: 0 }, X) : X, y, featureNames }, (_, value: unknown) =>
    ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value,
  );
}
