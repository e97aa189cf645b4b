/** The numbers that each kernel starts with. The polynomial is the course's (1 + x·z)², not the library's default. */
const KERNEL_DEFAULTS = {
  linear: {},
  poly: { gamma: 1, degree: 2, coef0: 1 },
  rbf: { gamma: 1 },
  sigmoid: { gamma: 0.2, coef0: 0 },
};

/** A kernel that the page offers. */
export type Kernel = keyof typeof KERNEL_DEFAULTS;

/** The kernels, in the order that they are offered. */
export const KERNELS = Object.keys(KERNEL_DEFAULTS) as Kernel[];

/** A number that the user can set. */
export type Parameter = "C" | "gamma" | "degree" | "coef0";

/** What the controls say. Each kernel keeps its own numbers, because a good γ for one is a poor one for another. */
export interface Settings {
  readonly C: number;
  readonly kernel: Kernel;
  readonly numbers: Readonly<typeof KERNEL_DEFAULTS>;
}

/** The settings in force, as options of `train`. */
export type FitOptions = { readonly kernel: Kernel } & Readonly<Partial<Record<Parameter, number>>>;

/** The settings that the page opens with. */
export const DEFAULT_SETTINGS: Settings = { C: 3, kernel: "rbf", numbers: KERNEL_DEFAULTS };

/** C, the chosen kernel, and only those numbers that it uses. */
export function fitOptions({ C, kernel, numbers }: Settings): FitOptions {
  return { C, kernel, ...numbers[kernel] };
}

/** The settings with one number changed. */
export function withParameter(settings: Settings, parameter: Parameter, value: number): Settings {
  if (parameter === "C") return { ...settings, C: value };
  const { kernel, numbers } = settings;
  return { ...settings, numbers: { ...numbers, [kernel]: { ...numbers[kernel], [parameter]: value } } };
}
