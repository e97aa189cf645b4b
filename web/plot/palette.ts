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
    mistake: "#ffdf6b",
    pinned: "#8a4fd3",
    highlight: "#00897b",
    "class-1": "#d22b35",
    "class-2": "#1c58d0",
    "class-3": "#1b8a3f",
    "class-4": "#9440c9",
    "class-5": "#d2690a",
    "class-6": "#0b8ba3",
    "class-7": "#cf3a91",
    "class-8": "#7d8300",
    "class-9": "#8a5536",
    "class-10": "#56637a",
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
    mistake: "#6f5a10",
    pinned: "#c29bff",
    highlight: "#3ddbc4",
    "class-1": "#ff8085",
    "class-2": "#79adff",
    "class-3": "#62cf82",
    "class-4": "#cb95f5",
    "class-5": "#ffa652",
    "class-6": "#4fd0e6",
    "class-7": "#ff8fcd",
    "class-8": "#c6cc4e",
    "class-9": "#d3a184",
    "class-10": "#a9b6cc",
  },
  fontFamily: FONT,
};
