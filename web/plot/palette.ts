/** The colours that a picture has unless a page sets its own. */
import type { Theme } from "./shapes.js";

const FONT = "system-ui, sans-serif";

/** For a light page, and for print. */
export const LIGHT: Theme = {
  colours: {
    paper: "#ffffff",
    text: "#596170",
    rule: "#c3c8d1",
    positive: "#1c58d0",
    negative: "#d22b35",
    "positive-region": "#dce9fd",
    "negative-region": "#fde2e0",
    "positive-margin": "#e5e9f0",
    "negative-margin": "#efe8e8",
    boundary: "#15181e",
    free: "#15181e",
    bounded: "#a9750a",
  },
  fontFamily: FONT,
};

/** For a dark page. */
export const DARK: Theme = {
  colours: {
    paper: "#191c22",
    text: "#a2aab8",
    rule: "#474e5b",
    positive: "#79adff",
    negative: "#ff8085",
    "positive-region": "#182b4b",
    "negative-region": "#422025",
    "positive-margin": "#252b36",
    "negative-margin": "#2f292d",
    boundary: "#f1f3f7",
    free: "#f1f3f7",
    bounded: "#e3b54d",
  },
  fontFamily: FONT,
};
