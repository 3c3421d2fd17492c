// The colours that a workbook's styles give, as CSS.
import type { XmlNode } from '../ooxml/xml.ts';

/** A theme's colours in the order that cells count them, which is not the theme's own. */
const THEME = 'lt1 dk1 lt2 dk2 accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink'.split(' ');

/** Nothing for an automatic colour. A tint moves it towards white, or if negative towards black. */
export function colourOf(colour: XmlNode | undefined, theme: XmlNode | undefined): string | undefined {
  const { rgb, theme: place, tint = '0' } = colour?.attributes ?? {};
  const named = theme?.child('themeElements', 'clrScheme', THEME[Number(place)] ?? '')?.children[0]?.attributes;
  const digits = /[\da-f]{6}$/i.exec(rgb ?? named?.lastClr ?? named?.val ?? '')?.[0];
  const shift = Math.max(-1, Math.min(1, Number(tint) || 0));
  const tinted = (value: number) => Math.round(value + (shift > 0 ? 255 - value : value) * shift);
  return digits && `#${Buffer.from(Buffer.from(digits, 'hex').map(tinted)).toString('hex')}`;
}
