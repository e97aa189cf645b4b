/** The lesson's dialect of Markdown: `$maths$`, `$$maths$$` and `::: blocks`. */
import katex from "katex";
import { Marked, type Token, type TokenizerAndRendererExtension, type Tokens } from "marked";

/** `::: kind name`, some Markdown, and `:::`. */
export interface Block extends Tokens.Generic {
  readonly type: "block";
  readonly kind: string;
  readonly name: string;
  readonly tokens: Token[];
}

const MACROS = {
  "\\w": "\\mathbf{w}",
  "\\x": "\\mathbf{x}",
  "\\z": "\\mathbf{z}",
  "\\norm": "\\lVert #1\\rVert",
};

const ENTITIES: Readonly<Record<string, string>> = { "#39": "'", quot: '"', lt: "<", gt: ">", amp: "&" };

const block: TokenizerAndRendererExtension = {
  name: "block",
  level: "block",
  tokenizer(source) {
    const found = /^::: (\w+) ?(.*)\n([^]*?)^:::$/my.exec(source);
    if (!found) return undefined;
    const [raw, kind, name, body] = found;
    return { type: "block", raw, kind, name, tokens: this.lexer.blockTokens(body, []) };
  },
};

const displayMaths: TokenizerAndRendererExtension = {
  name: "displayMaths",
  level: "block",
  tokenizer(source) {
    const found = /^\$\$\n([^$]+)\$\$/.exec(source);
    return found ? { type: "displayMaths", raw: found[0], tex: found[1] } : undefined;
  },
  renderer: ({ tex }) => typeset(tex as string, true),
};

/** It takes in the punctuation round it, which a browser would otherwise let fall onto another line. */
const inlineMaths: TokenizerAndRendererExtension = {
  name: "inlineMaths",
  level: "inline",
  start: (source) => /[(（「]?\$/.exec(source)?.index,
  tokenizer(source) {
    const found = /^([(（「]?)\$([^$]+)\$([.,:;?)”，。、：；？）」]*)/.exec(source);
    return found ? { type: "inlineMaths", raw: found[0], before: found[1], tex: found[2], after: found[3] } : undefined;
  },
  renderer: ({ before, tex, after }) =>
    `<span class="unbroken">${before as string}${typeset(tex as string, false)}${after as string}</span>`,
};

/** A task list holds the answers of a question, and its tick must not show. */
const marked = new Marked({ extensions: [block, displayMaths, inlineMaths], renderer: { checkbox: () => "" } });

/** The blocks of a text. */
export function parse(markdown: string): Token[] {
  return marked.lexer(markdown.replaceAll("\r\n", "\n")).filter(isContent);
}

/** Whether a token is more than a blank line. */
export function isContent({ type }: Token): boolean {
  return type !== "space";
}

/** Whether a token is a `::: block`. */
export function isBlock(token: Token): token is Block {
  return token.type === "block";
}

/** The HTML of tokens that hold no `::: block`. */
export function render(tokens: readonly Token[]): string {
  return marked.parser([...tokens]);
}

/** The HTML of what is inside a paragraph or a heading. */
export function renderInline(token: Token): string {
  return new marked.Parser(marked.defaults).parseInline((token as Tokens.Paragraph).tokens);
}

/** Puts other HTML in place of each link `[text](scheme:name)`, however deep. */
export function replaceLinks(tokens: Token[], scheme: string, write: (name: string, link: Token) => string): void {
  void marked.walkTokens(tokens, (token) => {
    const [given, name] = token.type === "link" ? (token as Tokens.Link).href.split(":") : [];
    if (given === scheme) Object.assign(token, { type: "html", text: write(name, token), tokens: [] });
  });
}

/** A paragraph or a heading as plain text, for a title or a name: not every screen reader takes one from MathML. */
export function plainText(token: Token): string {
  return renderInline(token)
    .replace(/<math[^]*?<\/math>|<[^>]+>|\u200b/g, "")
    .replace(/&(#39|quot|lt|gt|amp);/g, (_, name: string) => ENTITIES[name])
    .replace(/\s+/g, " ");
}

function typeset(tex: string, displayMode: boolean): string {
  return katex.renderToString(tex, { displayMode, macros: { ...MACROS }, strict: "error" });
}
