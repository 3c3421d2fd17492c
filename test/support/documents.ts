import iconv from 'iconv-lite';

/** A PNG of one pixel. */
export const DOT = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==';

/** Text as another program would save it: `encoded('你好', 'gbk')`, `encoded(text, 'utf-16le', { bom: true })`. */
export function encoded(text, encoding, { bom = false } = {}) {
  return iconv.encode(text, encoding, { addBOM: bom });
}

/**
 * One string a page; an empty one is a page with a picture and no text. Chinese is set in a standard font that is named
 * and not embedded, as many Chinese programs do.
 */
export async function pdfOf(pages) {
  const { PDFDocument, PDFHexString, PDFString, StandardFonts, ...draw } = await import('@cantoo/pdf-lib');
  const pdf = await PDFDocument.create();
  const latin = await pdf.embedFont(StandardFonts.Helvetica);
  const song = { Type: 'Font', BaseFont: 'STSong-Light' };
  const glyphs = {
    ...song,
    Subtype: 'CIDFontType0',
    CIDSystemInfo: { Registry: PDFString.of('Adobe'), Ordering: PDFString.of('GB1'), Supplement: 2 },
    FontDescriptor: { Type: 'FontDescriptor', FontName: song.BaseFont, Flags: 6, FontBBox: [0, -200, 1000, 900] },
  };
  const chinese = pdf.context.register(
    pdf.context.obj({ ...song, Subtype: 'Type0', Encoding: 'GBK-EUC-H', DescendantFonts: [glyphs] }),
  );
  for (const text of pages) {
    const lines = text.split('\n').filter(Boolean);
    // Text off the page is not extracted, so the page grows to hold it.
    const width = Math.max(595, ...lines.map((line) => 100 + line.length * 12));
    const page = pdf.addPage([width, Math.max(842, 120 + lines.length * 18)]);
    if (!text) page.drawImage(await pdf.embedPng(DOT), { x: 50, y: 50, width: 400, height: 600 });
    for (const [at, line] of lines.entries()) {
      const y = page.getHeight() - 60 - at * 18;
      if (/^[ -~]*$/.test(line)) page.drawText(line, { x: 50, y, size: 12, font: latin });
      else
        page.pushOperators(
          draw.beginText(),
          draw.setFontAndSize(page.node.newFontDictionary('Song', chinese), 12),
          draw.moveText(50, y),
          draw.showText(PDFHexString.of(encoded(line, 'gbk').toString('hex'))),
          draw.endText(),
        );
    }
  }
  return Buffer.from(await pdf.save());
}

/** Each block is a paragraph (`# ` starts a heading, `- ` a bullet) or, as an array of rows, a table. */
export async function docxOf(blocks) {
  const { Document, Packer, Paragraph, Table, TableCell, TableRow } = await import('docx');
  const paragraph = (block) => {
    const [, mark = '', text] = /^(?:(#+|-) )?(.*)$/s.exec(block);
    if (mark === '-') return new Paragraph({ text, bullet: { level: 0 } });
    return new Paragraph({ text, heading: mark ? `Heading${mark.length}` : undefined });
  };
  const cell = (content) => new TableCell({ ...content.span, children: [paragraph(String(content.text ?? content))] });
  const table = (rows) => new Table({ rows: rows.map((row) => new TableRow({ children: row.map(cell) })) });
  const children = blocks.map((block) => (Array.isArray(block) ? table(block) : paragraph(block)));
  return Packer.toBuffer(new Document({ sections: [{ children }] }));
}

/** `{ sheetName: rows }`. A cell is a value, or a cell object of write-excel-file such as `{ value, format }`. */
export async function xlsxOf(sheets) {
  const { default: writeXlsx } = await import('write-excel-file/node');
  return writeXlsx(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();
}
