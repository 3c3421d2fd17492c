// Word files built from their XML, for what no library writes.
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { tempFolder } from '../../../test/support/folders.ts';
import { readDocument } from '../src/index.ts';

const BASE = 'http://schemas.openxmlformats.org';
const NAMESPACES = Object.entries({
  w: `${BASE}/wordprocessingml/2006/main`,
  r: `${BASE}/officeDocument/2006/relationships`,
  m: `${BASE}/officeDocument/2006/math`,
  mc: `${BASE}/markup-compatibility/2006`,
  v: 'urn:schemas-microsoft-com:vml',
})
  .map(([prefix, address]) => `xmlns:${prefix}="${address}"`)
  .join(' ');
const ROOTS = { header: 'hdr', footer: 'ftr' };

export const read = (name, content) => readDocument(join(tempFolder({ [name]: content }), name));
export const run = (text, look = '') =>
  `<w:r>${look && `<w:rPr>${look}</w:rPr>`}<w:t xml:space="preserve">${text}</w:t></w:r>`;
export const para = (content, properties = '') =>
  `<w:p>${properties && `<w:pPr>${properties}</w:pPr>`}${content.startsWith('<') || !content ? content : run(content)}</w:p>`;
export const numbered = (text, id, depth = 0) =>
  para(text, `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${id}"/></w:numPr>`);
export const table = (rows) => {
  const cell = (text) => `<w:tc><w:tcPr><w:tcW w:w="2000" w:type="dxa"/></w:tcPr>${para(text)}</w:tc>`;
  const borders = ['top', 'left', 'bottom', 'right', 'insideH', 'insideV'].map(
    (side) => `<w:${side} w:val="single" w:sz="4"/>`,
  );
  const grid = `<w:tblGrid>${'<w:gridCol w:w="2000"/>'.repeat(rows[0].length)}</w:tblGrid>`;
  return `<w:tbl><w:tblPr><w:tblBorders>${borders.join('')}</w:tblBorders></w:tblPr>${grid}${rows.map((row) => `<w:tr>${row.map(cell).join('')}</w:tr>`).join('')}</w:tbl>`;
};
export const field = (instruction, result) => {
  const sign = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
  const code = `<w:r><w:instrText xml:space="preserve"> ${instruction} </w:instrText></w:r>`;
  return sign('begin') + code + (result ? sign('separate') + run(result) : '') + sign('end');
};

/** Each list is its levels as `[format, text]`. Its number is its place, from 1. */
export function numbering(lists, more = '') {
  const level = ([format, text], at) =>
    `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
  const definitions = lists.map(
    (levels, at) => `<w:abstractNum w:abstractNumId="${at}">${levels.map(level).join('')}</w:abstractNum>`,
  );
  const uses = lists.map((_, at) => `<w:num w:numId="${at + 1}"><w:abstractNumId w:val="${at}"/></w:num>`);
  return definitions.join('') + uses.join('') + more;
}

/** `others` holds the insides of further parts by type: numbering, styles, header, footer, comments, footnotes. */
export function wordFile(body, others = {}) {
  const types = Object.keys(others);
  const relationships = (list) =>
    `<Relationships xmlns="${BASE}/package/2006/relationships">${list.map(([type, target, mode = '']) => `<Relationship Id="${type}" Type="${BASE}/officeDocument/2006/relationships/${type}" Target="${target}" ${mode}/>`).join('')}</Relationships>`;
  const override = (name, type = name) =>
    `<Override PartName="/word/${name}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.${type}+xml"/>`;
  const margins = types
    .filter((type) => ROOTS[type])
    .map((type) => `<w:${type}Reference w:type="default" r:id="${type}"/>`);
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${BASE}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${override('document', 'document.main')}${types.map((type) => override(type)).join('')}</Types>`,
    '_rels/.rels': relationships([['officeDocument', 'word/document.xml']]),
    'word/_rels/document.xml.rels': relationships([
      ...types.map((type) => [type, `${type}.xml`]),
      ['hyperlink', 'https://example.com/a', 'TargetMode="External"'],
    ]),
    'word/document.xml': `<w:document ${NAMESPACES}><w:body>${[body].flat().join('')}<w:sectPr>${margins.join('')}</w:sectPr></w:body></w:document>`,
  };
  for (const [type, inside] of Object.entries(others))
    parts[`word/${type}.xml`] = `<w:${ROOTS[type] ?? type} ${NAMESPACES}>${inside}</w:${ROOTS[type] ?? type}>`;
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));
}

const FRACTION = '<m:f><m:num><m:r><m:t>a</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>';

/** A contract with most of what Word can put in one. */
export const CONTRACT = wordFile(
  [
    para('采购合同', '<w:outlineLvl w:val="0"/>'),
    numbered(run('单价') + run('4800', '<w:strike/>') + run('5200', '<w:b/>') + run('元。'), 1),
    para(run('数量 3×10') + run('5', '<w:vertAlign w:val="superscript"/>') + run(' 件，尺寸 60*40*50。')),
    numbered(
      `<w:commentRangeStart w:id="0"/>${run('交货期')}<w:commentRangeEnd w:id="0"/><w:r><w:commentReference w:id="0"/></w:r>${run('为')}${field('DATE', '2026年3月1日')}${run('之前。')}<w:r><w:footnoteReference w:id="2"/></w:r>`,
      1,
    ),
    numbered('先付三成。', 1, 1),
    para(`${run('违约金按')}<m:oMath>${FRACTION}</m:oMath>${run('计算。')}`),
    table([
      ['品名', '备注', '金额'],
      ['桌子', '', '1200'],
      ['椅子', '这一格里的文字很长所以会折成两行或者三行', '300'],
    ]),
    para(
      `${run('保修')}<w:del w:id="5" w:author="王芳"><w:r><w:delText>一</w:delText></w:r></w:del><w:ins w:id="6" w:author="王芳">${run('三')}</w:ins>${run('年。')}`,
    ),
  ],
  {
    numbering: numbering([
      [
        ['chineseCountingThousand', '第%1条'],
        ['decimal', '(%2)'],
      ],
    ]),
    header: para('内部资料'),
    comments: `<w:comment w:id="0" w:author="李明">${para('太紧了')}</w:comment>`,
    footnotes: `<w:footnote w:id="2">${para('遇节假日顺延。')}</w:footnote>`,
  },
);
