import { PDFDocument, PDFHexString, PDFString } from '@cantoo/pdf-lib';
import { expect, test } from 'vitest';
import { DOT } from '../../../test/support/documents.ts';
import { read } from './word.ts';

async function drawn(...pages) {
  const pdf = await PDFDocument.create();
  for (const draw of pages) {
    const page = pdf.addPage([600, 800]);
    const put = (text, x, y, size = 12) => page.drawText(text, { x, y, size });
    const line = (x, y, toX, toY) => page.drawLine({ start: { x, y }, end: { x: toX, y: toY } });
    await draw({ pdf, page, put, line });
  }
  return read('a.pdf', await pdf.save());
}

test('a filled form gives its values beside their labels, and typed boxes and notes', async () => {
  const { text } = await drawn(({ pdf, page, put }) => {
    put('Name:', 50, 700);
    put('Agreed:', 50, 600);
    const [name, agreed] = [pdf.getForm().createTextField('n'), pdf.getForm().createCheckBox('a')];
    name.setText('Mira');
    name.addToPage(page, { x: 90, y: 695, width: 100, height: 18 });
    agreed.addToPage(page, { x: 100, y: 598, width: 12, height: 12 });
    agreed.check();
    const note = (Subtype, said, y) =>
      pdf.context.obj({ Subtype, Rect: [50, y, 200, y + 20], Contents: PDFHexString.fromText(said) });
    for (const one of [note('FreeText', '已付款', 500), note('Text', 'Check this', 400)])
      page.node.addAnnot(pdf.context.register(one));
  });
  expect(text).toBe('[Page 1]\nName: Mira\nAgreed: ☑\n[Text box] 已付款\n[Comment] Check this');
});

test('a ruled table keeps its wrapped and empty cells in their rows', async () => {
  const { text } = await drawn(({ put, line }) => {
    put('Costs', 50, 730);
    for (const y of [720, 700, 660]) line(50, y, 350, y);
    for (const x of [50, 150, 250, 350]) line(x, 720, x, 660);
    for (const [at, head] of ['Item', 'Count', 'Price'].entries()) put(head, 55 + at * 100, 705);
    put('Large oak', 55, 685);
    put('desk', 55, 670);
    put('1200', 255, 678);
    put('End', 50, 640);
  });
  expect(text).toBe(
    '[Page 1]\nCosts\n| Item | Count | Price |\n| --- | --- | --- |\n| Large oak desk |  | 1200 |\nEnd',
  );
});

test('columns with no lines are a table too', async () => {
  const rows = [
    ['Item', 'Count', 'Price'],
    ['Desk', '', '1200'],
  ];
  const { text } = await drawn(({ put }) => {
    for (const [y, row] of rows.entries()) for (const [x, cell] of row.entries()) put(cell, 50 + x * 90, 700 - y * 16);
  });
  expect(text).toBe('[Page 1]\n| Item | Count | Price |\n| --- | --- | --- |\n| Desk |  | 1200 |');
});

test('struck and raised digits do not run into their neighbours', async () => {
  const { text } = await drawn(({ put, line }) => {
    put('48005200', 50, 700);
    line(50, 704, 76.7, 704);
    put('10', 50, 600);
    put('5', 63.4, 605, 8);
  });
  expect(text).toBe('[Page 1]\n~~4800~~5200\n10^5');
});

const scan = async ({ pdf, page, put }) => {
  page.drawImage(await pdf.embedPng(DOT), { width: 600, height: 800 });
  put('Scanned with a phone', 50, 20);
};

function unmapped({ pdf, page }) {
  const glyphs = {
    Type: 'Font',
    Subtype: 'CIDFontType2',
    BaseFont: 'Unknown',
    CIDSystemInfo: { Registry: PDFString.of('Adobe'), Ordering: PDFString.of('Identity'), Supplement: 0 },
    FontDescriptor: { Type: 'FontDescriptor', FontName: 'Unknown', Flags: 4 },
  };
  const font = pdf.context.obj({ ...glyphs, Subtype: 'Type0', Encoding: 'Identity-H', DescendantFonts: [glyphs] });
  const name = page.node.newFontDictionary('F', pdf.context.register(font));
  page.node.addContentStream(
    pdf.context.register(pdf.context.stream(`BT ${name} 12 Tf 50 700 Td <4E214E224E23> Tj ET`)),
  );
}

test('pages that are pictures, or whose font names no characters, are named as unread', async () => {
  const { text, unreadPages } = await drawn(
    ({ put }) => put('Cover', 50, 700),
    scan,
    unmapped,
    ({ page }) => page.drawRectangle({ width: 600, height: 800 }),
  );
  expect(unreadPages).toEqual([2, 3]);
  expect(text.split('\n\n').slice(1)).toEqual([
    '[Page 2]\nScanned with a phone\n(This page was not read: it is a picture.)',
    '[Page 3]\n[unreadable]\n(This page was not read: its font does not say which characters it draws.)',
    '[Page 4]\n(blank)',
  ]);
  await expect(drawn(scan, scan)).rejects.toMatchObject({ code: 'SCANNED_PDF' });
});
