// Fills a Word template's blanks from one row of a sheet. A blank is a column's name in brackets: {{姓名}}, 【姓名】, «Name».
import { foldName, KohanaError } from '@kohana/core';
import type { DocumentFile } from '../../document-file.ts';
import { WordDocument } from './document.ts';

const BLANK = /\{\{([^{}]+)\}\}|«([^«»]+)»|<<([^<>]+)>>|[{【[<]([^{}【】[\]<>«]+)[}】\]>]/g;
/** The other brackets also stand around ordinary words. */
const SURE_BLANK = /^(\{\{|«|<<)/;

const LONGEST_BLANK = 40;

const keyOf = (name = '') => foldName(name.replaceAll('_', ' '));

/** The distinct blanks of a text as it is read, less the mentions of notes, pictures and links. */
export function blanksIn(text: string): string[] {
  const own = text.replace(
    /\[\^\w+\]|\[[A-Z][a-z ,]+:[^\]]*\]|\[[^\]]*\]\(|\[(?:Text box|Header|Footer|[ x]|[\d, -]+)\]|<br>/g,
    '',
  );
  return [...new Set(own.match(BLANK))].filter((blank) => blank.length <= LONGEST_BLANK && !blank.includes('\n'));
}

/** A blank with no column is an error, so that no letter goes out with one in it. */
export function filledIn(template: DocumentFile, row: Map<string, string>): Buffer {
  const values = new Map([...row].map(([name, value]) => [keyOf(name), value]));
  const columns = [...row.keys()];
  const document = new WordDocument(template);
  let filled = 0;
  document.replaceAll(BLANK, ([blank, ...names]) => {
    const value = values.get(keyOf(names.find(Boolean)));
    filled += Number(value !== undefined);
    if (value !== undefined || !SURE_BLANK.test(blank)) return value;
    throw new KohanaError('INVALID_INPUT', {
      zh: `表格里没有 ${blank} 对应的列。现有的列：${columns.join('、')}。`,
      en: `The sheet has no column for ${blank}. Its columns are: ${columns.join(', ')}.`,
    });
  });
  if (filled > 0) return document.save();
  throw new KohanaError('INVALID_INPUT', {
    zh: `${template.name} 里没有要填的空。请在要填的地方写上列名，如 {{${columns[0]}}}。`,
    en: `${template.name} has no blanks. The user has to mark each with a column's name, such as {{${columns[0]}}}.`,
  });
}
