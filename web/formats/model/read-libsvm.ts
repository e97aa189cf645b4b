/** Reads the model files that LIBSVM's `svm-train` writes. */
import { SvmError } from "../../core/errors.js";
import { KERNEL_NAMES, type KernelFormula, type KernelName, KERNELS } from "../../core/kernels.js";
import { LIMITS } from "../../core/limits.js";
import { recounted, type SparseRows } from "../../core/matrix.js";
import type { ModelData } from "../../core/model.js";
import { pairCount } from "../../core/pairs.js";
import type { DecisionFunction, Task } from "../../core/predictor.js";
import { show } from "../../core/wording.js";
import { linesOf } from "../lines.js";
import { countPairs, parseDecimal, SparseRowReader } from "../sparse-text.js";
import { demand, finiteList, invalidModel, limited, MAX_INT, whole } from "./checks.js";
import { filePairs, nextDouble } from "./libsvm-conventions.js";
import { withoutRows } from "./linear.js";

const KEYWORD =
  /^(svm_type|kernel_type|degree|gamma|coef0|nr_class|total_sv|rho|label|prob[AB]|prob_density_marks|nr_sv)$/;
const MOST_PAIRS = pairCount(LIMITS.classes);

/** The words after each keyword of the header. */
type Header = ReadonlyMap<string, string>;

/** Gives the next line that is not blank, at each call. */
type LineReader = () => { content: string; line: number } | undefined;

/** The task of each `svm_type`. */
const TASKS = new Map<string | undefined, Task>([
  ["c_svc", "classification"],
  ["nu_svc", "classification"],
  ["one_class", "one-class"],
  ["epsilon_svr", "regression"],
  ["nu_svr", "regression"],
]);

/** The terms of a decision function: those of the support vectors in some ranges, each with the index of its coefficient. */
type TermReader = (
  sign: number,
  ...ranges: (readonly [start: number, end: number, slot: number])[]
) => Pick<DecisionFunction, "support" | "coefficients">;

/** The classes of a file. Its support vectors are grouped by class, in the file's order, from each of `starts` on. */
interface FileClasses {
  readonly classes: number[];
  readonly tieOrder: Int32Array;
  readonly starts: number[];
}

/** The model in the text of a file of any of LIBSVM's five types. */
export function readLibsvmModel(text: string): ModelData {
  const nextLine = lineReader(text);
  const header = readHeader(nextLine);
  const task = TASKS.get(header.get("svm_type"));
  demand(task !== undefined, "its svm_type is unknown");
  const formula = readFormula(header);
  const slots = limited("classes", numbers(header, "nr_class", 1)[0], LIMITS.classes) - 1;
  if (slots < 1) throw unsupported("has fewer than two classes, so there is nothing to decide");
  demand(task === "classification" || (slots === 1 && !header.has("nr_sv")), "it has classes, but is no classifier");
  const total = limited("support vectors", numbers(header, "total_sv", 1)[0], LIMITS.rows);
  const { classes, tieOrder, starts } =
    task === "classification"
      ? readClasses(header, slots + 1)
      : { classes: [], tieOrder: Int32Array.of(0), starts: [0, total] };
  demand(starts.at(-1) === total, "nr_sv does not add up to total_sv");
  const { vectors, firstIndex, coefficients } = readVectors(text, nextLine, total, slots);
  const columns = formula.kernel === "precomputed" ? kernelColumns(vectors, firstIndex) : undefined;
  demand(
    !/\b(inf|nan)/i.test(header.get("rho") ?? ""),
    "its rho is not finite, so it has no boundary. svm-train writes that when a class has a weight " +
      "of 0, when nu is at its limit, or when the kernel overflows. Train it again with other settings or scaled rows",
  );

  const readTerms: TermReader = (sign, ...ranges) => {
    const terms = new Map<number, number>();
    for (const [start, end, slot] of ranges) {
      for (let row = start; row < end; row++) {
        const [key, coefficient] = [columns?.[row] ?? row, coefficients[row * slots + slot]];
        if (coefficient !== 0) terms.set(key, (terms.get(key) ?? 0) + sign * coefficient);
      }
    }
    const support = Int32Array.from(terms.keys()).sort();
    const values = Array.from(support, (key) => terms.get(key));
    return { support, coefficients: finiteList("SV", values, support.length) };
  };
  const pairs =
    task === "classification"
      ? readPairs(header, tieOrder, starts, readTerms)
      : [readOnlyFunction(header, task, total, readTerms)];

  const support = [...new Set(columns)].sort((a, b) => a - b);
  const supportVectors = columns ? { data: new Float64Array(), rows: 0, cols: (support.at(-1) ?? 0) + 1 } : vectors;
  const classCount = tieOrder.length;
  const predictor = withoutRows({
    task,
    ...formula,
    classCount,
    supportVectors,
    normalisesRows: false,
    pairs,
    tieOrder,
  });
  const isFinite = predictor.pairs.every(({ weights }) => weights?.every(Number.isFinite) ?? true);
  demand(isFinite, "its support vectors add up to a w that overflows");
  const options = { ...formula, scale: "none", probability: "sigmoid" in pairs[0] } as const;
  return { classes, options, support, notices: [], firstIndex, predictor };
}

/** LIBSVM calls a row inside only where f > 0, which is where f is at least the smallest double. */
function readOnlyFunction(header: Header, task: Task, total: number, readTerms: TermReader): DecisionFunction {
  const only = { ...readTerms(1, [0, total, 0]), bias: -numbers(header, "rho", 1)[0] };
  return task === "one-class" ? { ...only, accuracy: -Number.MIN_VALUE } : only;
}

function readClasses(header: Header, classCount: number): FileClasses {
  const labels = Array.from(numbers(header, "label", classCount), (label) => whole("label", label, -MAX_INT - 1));
  demand(new Set(labels).size === classCount, "a label is repeated");
  const classes = [...labels].sort((a, b) => a - b);
  const starts = [0];
  for (const count of numbers(header, "nr_sv", classCount))
    starts.push(starts[starts.length - 1] + whole("nr_sv", count));
  return { classes, tieOrder: Int32Array.from(labels, (label) => classes.indexOf(label)), starts };
}

function readPairs(header: Header, tieOrder: Int32Array, starts: number[], readTerms: TermReader): DecisionFunction[] {
  const probability = header.has("probA") || header.has("probB");
  const inFile = filePairs(tieOrder);
  const [rho, probA, probB] = ["rho", ...(probability ? ["probA", "probB"] : [])].map((keyword) =>
    numbers(header, keyword, inFile.length),
  );
  const pairs = new Array<DecisionFunction>(inFile.length);
  inFile.forEach(({ first, second, index, sign }, at) => {
    pairs[index] = {
      // A support vector has one coefficient against each other class, in the order of the file.
      ...readTerms(sign, [starts[first], starts[first + 1], second - 1], [starts[second], starts[second + 1], first]),
      bias: sign > 0 ? -rho[at] : nextDouble(rho[at], 1),
      ...(probability && { sigmoid: { slope: -probA[at], intercept: -sign * probB[at] } }),
    };
  });
  return pairs;
}

function unsupported(reason: string): SvmError {
  return new SvmError("UNSUPPORTED_MODEL", `The model ${reason}.`);
}

function lineReader(text: string): LineReader {
  const lines = linesOf([text]);
  return () => {
    let next = lines.next().value;
    while (next?.content.trim() === "") next = lines.next().value;
    return next;
  };
}

function readHeader(nextLine: LineReader): Header {
  const header = new Map<string, string>();
  for (let next = nextLine(); next; next = nextLine()) {
    const [content, line] = [next.content.trim(), next.line];
    if (content === "SV" && header.has("svm_type")) return header;
    const [keyword] = content.split(/\s/, 1);
    const rest = content.slice(keyword.length).trim();
    if (keyword === "solver_type") throw unsupported("is LIBLINEAR's, and only LIBSVM's can be read");
    if (!KEYWORD.test(keyword) || header.has(keyword)) {
      const advice =
        header.size > 0 ? "" : ". Give loadModel the contents of a file from toJSON, toLibsvm or svm-train";
      throw invalidModel(`line ${line} starts with an unexpected ${show(keyword)}${advice}`, { line });
    }
    header.set(keyword, rest);
  }
  throw invalidModel(header.size > 0 ? "it ends before its support vectors" : "it is empty");
}

function numbers(header: Header, keyword: string, count: number): Float64Array {
  const words = header.get(keyword)?.split(/\s+/, MOST_PAIRS + 1);
  demand(words !== undefined, `it has no ${keyword} line`);
  return finiteList(keyword, words.map(parseDecimal), count);
}

function readFormula(header: Header): KernelFormula & { readonly kernel: KernelName } {
  const kernel = KERNEL_NAMES.find((name) => KERNELS[name].libsvm === (header.get("kernel_type") ?? ""));
  demand(kernel !== undefined, "its kernel_type is unknown");
  const formula = { kernel, gamma: 1, degree: 3, coef0: 0 };
  for (const name of KERNELS[kernel].parameters) formula[name] = numbers(header, name, 1)[0];
  whole("degree", formula.degree);
  demand(formula.gamma >= 0, "gamma must not be negative");
  return formula;
}

/** Reads `total` lines, each of `slots` coefficients and then index:value pairs. */
function readVectors(
  text: string,
  nextLine: LineReader,
  total: number,
  slots: number,
): { vectors: SparseRows; firstIndex: 0 | 1; coefficients: Float64Array } {
  // A file cut inside its last line would still parse, as another model.
  const isEnded = text.slice(text.trimEnd().length).includes("\n");
  demand(isEnded, "its last line has no line break, so it may be cut short. If it is whole, add one");
  demand(total * slots < text.length, `it is too short to hold ${total} support vectors`);
  const reader = new SparseRowReader(total, countPairs(text), "INVALID_MODEL");
  const coefficients = new Float64Array(limited("coefficients", total * slots, LIMITS.values));
  const word = /\S+/g;
  for (let row = 0; row < total; row++) {
    const next = nextLine();
    if (!next) throw invalidModel(`it ends after ${row} of its ${total} support vectors`);
    const { content, line } = next;
    word.lastIndex = 0;
    for (let slot = 0; slot < slots; slot++) {
      const coefficient = parseDecimal(word.exec(content)?.[0] ?? "");
      if (Number.isNaN(coefficient)) {
        throw invalidModel(`line ${line} must start with ${slots} finite coefficients`, { line });
      }
      coefficients[row * slots + slot] = coefficient;
    }
    reader.addRow(content.slice(word.lastIndex), line);
  }
  demand(!nextLine(), `it goes on after its ${total} support vectors`);
  const { firstIndex } = reader;
  return { vectors: recounted(reader.finish(1), 0, firstIndex, 1), firstIndex, coefficients };
}

/** With a precomputed kernel a support vector is `0:n`, where n counts the training rows from 1. */
function kernelColumns({ data, indices, indptr, rows }: SparseRows, firstIndex: number): number[] {
  return Array.from({ length: rows }, (_, row) => {
    demand(
      indptr[row + 1] === row + 1 && indices[row] + firstIndex === 0,
      "a precomputed support vector must be 0:row",
    );
    return whole("a precomputed support vector", data[row], 1, LIMITS.rows) - 1;
  });
}
