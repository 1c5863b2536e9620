import ms from "ms";

export function seconds(text: string): number {
  return ms(text) / 1000;
}
