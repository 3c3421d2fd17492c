// Loads the pictures that a Markdown text shows, in a form that every format can embed.
import type { Picture } from './blocks.ts';

export { type Pictures, picturesIn } from './from-markdown.ts';

const [LONGEST_SIDE, POINTS_A_PIXEL] = [2400, 0.75];

/** It is turned upright and encoded anew, so a photo's place and camera do not go into the document. */
export async function loadPicture(path: string): Promise<Picture> {
  const { default: sharp } = await import('sharp');
  const source = sharp(path);
  const type = (await source.metadata()).format === 'jpeg' ? 'jpeg' : 'png';
  const { data, info } = await source
    .autoOrient()
    .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: 'inside', withoutEnlargement: true })
    .toFormat(type)
    .toBuffer({ resolveWithObject: true });
  return { bytes: data, type, width: info.width * POINTS_A_PIXEL, height: info.height * POINTS_A_PIXEL };
}
