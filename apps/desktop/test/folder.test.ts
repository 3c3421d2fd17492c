import { expect, test } from 'vitest';
import { contentFor } from '../../../packages/documents/src/index.ts';
import { expectAccessible, openWindow, send } from '../../../test/support/browser.ts';
import { docxOf, pdfOf, xlsxOf } from '../../../test/support/documents.ts';
import { startKohana } from '../../../test/support/kohana.ts';
import { useEmbedder } from '../../../test/support/scripted-embedder.ts';
import { ended, lastTurn } from './pages/window.ts';

const FILLER = Array.from({ length: 150 }, (_, at) => `Line ${at} only takes up room.`);

/** The marked words, once they are in view. */
function markedInView() {
  const [range] = CSS.highlights.get('cited') ?? [];
  const { top, height } = range?.getBoundingClientRect() ?? {};
  return height > 0 && top > 0 && top < innerHeight ? range.toString() : '';
}

test('a citation opens its file at the words, in each kind of preview', { timeout: 180_000 }, async (context) => {
  const files = {
    'a.txt': ['Pay by May.', ...FILLER, 'Pay by May.', ...FILLER].join('\n'),
    'b.md': [...FILLER, 'The **kettle** is blue.', ...FILLER].join('\n\n'),
    'c.docx': await docxOf([...FILLER, '钥匙放在门卫室。', ...FILLER]),
    'd.pdf': await pdfOf([...FILLER.slice(0, 8), 'The ferry leaves at nine.', 'End.']),
    'e.xlsx': await xlsxOf({
      One: [['Who'], ['Ann']],
      Two: [
        ['Item', 'Where'],
        ['Ladder', 'Shed'],
      ],
    }),
    'f.pptx': await contentFor(
      'f.pptx',
      [...FILLER.slice(0, 8), 'Tickets cost ten.'].map((line) => `## Topic\n\n- ${line}`).join('\n\n'),
    ),
  };
  // The first of two like sentences is not the one meant.
  const k = await startKohana({ files, answer: (text) => (text.startsWith('[a]\nPay') ? 'no' : 'yes: So.') });
  const page = await openWindow(context, k);
  const cases = [
    ['pay', 'Pay by May', 'a.txt, paragraph 152'],
    ['kettle', 'The kettle is blue', 'b.md, paragraph 151'],
    ['钥匙', '钥匙放在门卫室', 'c.docx, paragraph 151'],
    ['ferry', 'The ferry leaves at nine', 'd.pdf, page 9'],
    ['ladder', 'LadderShed', 'e.xlsx'],
    ['tickets', 'Tickets cost ten', 'f.pptx, page 9'],
  ];
  for (const [at, [question, quote, place]] of cases.entries()) {
    k.model.replies.push(question);
    await send(page, `/ask ${question}`);
    await ended(page, at + 1);
    await lastTurn(page).locator('.citation', { hasText: place }).click();
    const drawn = /docx|pptx/.test(place) ? page.frameLocator('.desk-office').locator('main') : page.locator('body');
    await expect.poll(() => drawn.evaluate(markedInView), { message: place }).toBe(quote);
  }
  await expectAccessible(page);
});

test('the search box offers chats that are near in meaning, and indexing shows how far it is', async (context) => {
  useEmbedder([/jewel|jade/]);
  const k = await startKohana({ replies: () => 'So.' });
  await k.send('Whose is the jade');
  const page = await openWindow(context, k);
  await page.locator('#chat-search').fill('jewellery');
  await page.getByRole('list', { name: 'Near in meaning' }).getByRole('button').click();
  await ended(page);
  const report = (phase) => k.host.emit({ type: 'folder.indexing', workspace: k.workspace, phase, done: 3, total: 20 });
  const badge = page.getByText('Indexing by meaning 3 / 20');
  await expect.poll(() => report('embedding') ?? badge.count()).toBe(1);
  report('idle');
  await badge.waitFor({ state: 'detached' });
});
