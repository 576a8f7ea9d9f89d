import type { NumberSetting } from '../../engine/config/schema.ts';

/** How a slider's position, from 0 to 1, maps to a setting's value. */
export interface SliderScale {
  toValue(position: number): number;
  toPosition(value: number): number;
  /** What an arrow key adds at this value. */
  stepAt(value: number): number;
}

/** Linear, or logarithmic for a range so wide that the default would sit in its first hundredth. */
export function sliderScale({ type, initial, min, max }: NumberSetting): SliderScale {
  const range = max - min;
  const knee = Math.max(initial - min, 1);
  const isWide = range >= 100 * knee;
  const curve = Math.log1p(range / knee);
  const stepAt = (value: number) => {
    const step = 10 ** Math.floor(Math.log10(isWide ? (value - min + knee) / 20 : range / 100));
    return type === 'integer' ? Math.max(1, step) : step;
  };
  return {
    stepAt,
    toPosition: (value) => (isWide ? Math.log1p((value - min) / knee) / curve : (value - min) / range),
    toValue(position) {
      if (position <= 0 || position >= 1) return position <= 0 ? min : max;
      const exact = min + (isWide ? knee * Math.expm1(position * curve) : position * range);
      const round = Math.round(exact / stepAt(exact)) * stepAt(exact);
      return Math.min(Math.max(Number(round.toPrecision(12)), min), max);
    },
  };
}
