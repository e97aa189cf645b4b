/** Gives the page the colours of a figure, light or dark as the system is unless `theme` says which. */
export function followScheme(theme: () => string | undefined = () => undefined): () => void {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const update = (): void => {
    const wanted = theme();
    const isDark = wanted === "dark" || (wanted !== "light" && prefersDark.matches);
    document.body.dataset["scheme"] = document.documentElement.style.colorScheme = isDark ? "dark" : "light";
  };
  prefersDark.addEventListener("change", update);
  update();
  return update;
}
