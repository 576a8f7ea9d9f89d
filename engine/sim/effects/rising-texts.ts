import type { TextLook } from '../../formats/resolved-look.ts';

/** The most texts of one style that are alive. Further ones are not shown. */
const MAX_TEXTS = 16_384;

/** The numbers kept for each text. */
export enum RisingTextValue {
  x,
  y,
  born,
  tint,
  scale,
  length,
}

export interface RisingTextsCheckpoint {
  values: Float64Array;
  texts: string;
}

/** The rising texts of one style, oldest first. */
export class RisingTexts {
  values: number[] = [];
  texts: string[] = [];

  constructor(public look: TextLook) {}

  add(text: string, x: number, y: number, born: number, tint: number, scale: number): void {
    if (this.texts.length === MAX_TEXTS) return;
    this.texts.push(text);
    this.values.push(x, y, born, tint, scale);
  }

  /** Lets go of those that have ended by this world time. */
  expire(time: number): void {
    let ended = 0;
    while (
      ended < this.texts.length &&
      this.values[ended * RisingTextValue.length + RisingTextValue.born] + this.look.life <= time
    )
      ended++;
    this.texts.splice(0, ended);
    this.values.splice(0, ended * RisingTextValue.length);
  }

  checkpoint(): RisingTextsCheckpoint {
    return { values: Float64Array.from(this.values), texts: JSON.stringify(this.texts) };
  }

  restore(saved?: RisingTextsCheckpoint): void {
    [this.values, this.texts] = saved ? [[...saved.values], JSON.parse(saved.texts)] : [[], []];
  }
}
