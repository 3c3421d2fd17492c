// Makes a new Word document: A4, with real headings, lists, tables and equations, and fonts that Chinese Word has.
import { Parts } from '../ooxml/parts.ts';
import { parseXml } from '../ooxml/xml.ts';
import type { RichBlock } from '../rich-text/blocks.ts';
import { WORD_NAMESPACE, WORD_TYPE } from './change/definitions.ts';
import { Writer } from './change/writer.ts';

const MAIN = 'word/document.xml';
const BASE_STYLES = `
  <w:docDefaults>
    <w:rPrDefault><w:rPr>
      <w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:eastAsia="宋体"/>
      <w:sz w:val="24"/><w:lang w:val="en-US" w:eastAsia="zh-CN"/>
    </w:rPr></w:rPrDefault>
    <w:pPrDefault><w:pPr><w:spacing w:after="120" w:line="312" w:lineRule="auto"/></w:pPr></w:pPrDefault>
  </w:docDefaults>
  <w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>`;
/** Without it, Word opens the file in compatibility mode. */
const CURRENT_WORD =
  '<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>';
const PAGE =
  '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1800" w:bottom="1440" w:left="1800" w:header="851" w:footer="992" w:gutter="0"/></w:sectPr>';

export function createDocx(name: string, blocks: RichBlock[]): Buffer {
  const parts = Parts.empty(name);
  const writer = new Writer(parts, MAIN);
  parts.relate('', 'officeDocument', MAIN);
  writer.definitions.part('styles').append(parseXml(BASE_STYLES));
  writer.definitions.part('settings').append(parseXml(CURRENT_WORD));
  const body = `<w:body>${writer.blocks(blocks) || '<w:p/>'}${PAGE}</w:body>`;
  parts.add(MAIN, `${WORD_TYPE}.document.main+xml`, `<w:document xmlns:w="${WORD_NAMESPACE}">${body}</w:document>`);
  return parts.save();
}
