// Breaks a paragraph into lines. The browser knows the words of each language, also of those that are written with no spaces.

const [WORDS, GRAPHEMES] = (['word', 'grapheme'] as const).map(
  (granularity) => new Intl.Segmenter(undefined, { granularity }),
);

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const OPENING = /[\p{Ps}\p{Pi}]$/u;
/** A space that does not forbid a break, or a dash inside a word. */
const BREAKING = /(?:[^\S\u00a0\u2007\u202f]|\u200b|\p{L}\p{Pd})$/u;

/** The runs that stay together, each with the spaces after it. */
function runsOf(paragraph: string): string[] {
  const runs = [''];
  for (const { segment, isWordLike } of WORDS.segment(paragraph)) {
    const last = runs.at(-1)!;
    const isUnspaced =
      (isWordLike || OPENING.test(segment)) && UNSPACED.test(last.slice(-2) + segment) && !OPENING.test(last);
    if (segment.trim() !== '' && last.trim() !== '' && (BREAKING.test(last) || isUnspaced)) runs.push(segment);
    else runs[runs.length - 1] += segment;
  }
  return runs;
}

/** A word that is wider than a line is broken where it must be. */
export function wrapped(paragraph: string, width: number, widthOf: (text: string) => number): string[] {
  const fits = (text: string) => widthOf(text.trimEnd()) <= width;
  const lines = [''];
  for (const run of runsOf(paragraph)) {
    if (lines.at(-1) !== '' && !fits(lines.at(-1) + run)) lines.push('');
    for (const part of fits(run) ? [run] : Array.from(GRAPHEMES.segment(run), ({ segment }) => segment))
      if (lines.at(-1) === '' || part.trim() === '' || fits(lines.at(-1) + part)) lines[lines.length - 1] += part;
      else lines.push(part);
  }
  return lines.map((line) => line.trimEnd());
}
