// Cuts Chinese text into words, by the dictionary that Node comes with.

let segmenter: Intl.Segmenter | undefined;

export function chineseWordsOf(text: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
  return segmenter.segment(text);
}

export const isChineseWord = (text: string) => chineseWordsOf(text).containing(0)?.segment === text;
