// Paints a map's text object as Tiled does: inside its box, and cut off there.
import type { Frame } from '../assets/frames.ts';
import { wrapped } from './line-breaks.ts';

export function paintWords({ width, height, resolution, words }: Frame, fallback: string): OffscreenCanvas {
  const { text, fontfamily, pixelsize, color, bold, italic, underline, strikeout, kerning, halign, valign } = words!;
  const canvas = new OffscreenCanvas(Math.ceil(width * resolution), Math.ceil(height * resolution));
  const context = canvas.getContext('2d')!;
  context.scale(canvas.width / width, canvas.height / height);
  const family = /^(sans-serif|serif|monospace)$/i.test(fontfamily)
    ? fontfamily
    : `${CSS.escape(fontfamily) || fallback}, ${fallback}`;
  context.font = `${italic ? 'italic ' : ''}${bold ? 'bold ' : ''}${pixelsize}px ${family}`;
  Object.assign(context, { fillStyle: color, fontKerning: kerning ? 'normal' : 'none' });
  const widthOf = (part: string) => context.measureText(part.trimEnd()).width;
  const paragraphs = text.split(/\r\n|[\r\n\u2028]/).map((own) => (words!.wrap ? wrapped(own, width, widthOf) : [own]));
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = context.measureText('');
  const spare = height - paragraphs.flat().length * (ascent + descent);
  let baseline = spare * { top: 0, center: 0.5, bottom: 1 }[valign] + ascent;
  for (const lines of paragraphs)
    lines.forEach((line, index) => {
      const gaps = line.trimEnd().split(' ').length - 1;
      context.wordSpacing = '0px';
      if (halign === 'justify' && gaps > 0 && index < lines.length - 1)
        context.wordSpacing = `${(width - widthOf(line)) / gaps}px`;
      const left = (width - widthOf(line)) * { left: 0, justify: 0, center: 0.5, right: 1 }[halign];
      const thickness = Math.max(pixelsize / 16, 1);
      context.fillText(line, left, baseline);
      if (underline) context.fillRect(left, baseline + thickness, widthOf(line), thickness);
      if (strikeout) context.fillRect(left, baseline - ascent / 3, widthOf(line), thickness);
      baseline += ascent + descent;
    });
  return canvas;
}
