import { boxPath, type Shape, type Stamps, type Stroke, type Text, type Theme } from "./shapes.js";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Replaces what a canvas shows. `density` is its own pixels to each of the shapes'. */
export function paint(canvas: HTMLCanvasElement, shapes: readonly Shape[], theme: Theme, density: number): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.scale(density, density);
  for (const shape of shapes) draw(context, shape, theme);
}

function draw(context: Context, shape: Shape, theme: Theme): void {
  context.save();
  switch (shape.kind) {
    case "fill":
      context.fillStyle = theme.colours[shape.ink];
      context.fill(new Path2D(shape.path), "evenodd");
      break;
    case "stroke":
      stroke(context, shape, theme);
      break;
    case "stamps":
      stamp(context, shape, theme);
      break;
    case "text":
      write(context, shape, theme);
      break;
    case "clip":
      context.clip(new Path2D(boxPath(shape.box)));
      for (const inner of shape.shapes) draw(context, inner, theme);
  }
  context.restore();
}

function stroke(context: Context, { path, ink, width, dash = [], opacity = 1 }: Stroke, theme: Theme): void {
  context.strokeStyle = theme.colours[ink];
  context.globalAlpha = opacity;
  context.lineWidth = width;
  context.lineCap = context.lineJoin = "round";
  context.setLineDash(dash);
  context.stroke(new Path2D(path));
}

/** Draws the glyph once, then copies it onto whole device pixels, which is both sharp and cheap. */
function stamp(context: Context, { glyph, places }: Stamps, theme: Theme): void {
  const density = context.getTransform().a;
  const half = Math.ceil(glyph.reach * density);
  const sprite = new OffscreenCanvas(2 * half, 2 * half);
  const spriteContext = sprite.getContext("2d");
  if (!spriteContext) return;
  spriteContext.setTransform(density, 0, 0, density, half, half);
  for (const line of glyph.strokes) draw(spriteContext, line, theme);

  const bitmap = sprite.transferToImageBitmap();
  context.resetTransform();
  for (let at = 0; at < places.length; at += 2) {
    context.drawImage(bitmap, Math.round(places[at] * density) - half, Math.round(places[at + 1] * density) - half);
  }
  bitmap.close();
}

function write(context: Context, { text, x, y, size, align, upward }: Text, theme: Theme): void {
  context.fillStyle = theme.colours.text;
  context.font = `${size}px ${theme.fontFamily}`;
  context.textAlign = align;
  context.textBaseline = "middle";
  context.translate(x, y);
  if (upward) context.rotate(-Math.PI / 2);
  context.fillText(text, 0, 0);
}
