/** dist/svm-figure.js. A classic script has no exports and we add no global, so the library hangs on the element's class. */
import * as library from "../api/index.js";
import { defineFigure } from "./svm-figure.js";
import { unregisterLit } from "./unregister-lit.js";

unregisterLit();
defineFigure();

const defined = typeof customElements === "undefined" ? undefined : customElements.get("svm-figure");
if (defined && !("library" in defined)) Object.assign(defined, { library });
