import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { CONTRACT } from '../../../packages/documents/test/word.ts';
import { openWindow, send } from '../../../test/support/browser.ts';
import { xlsxOf } from '../../../test/support/documents.ts';
import { projectRoot, writeFiles } from '../../../test/support/folders.ts';
import { startKohana } from '../../../test/support/kohana.ts';

/** Its first slide also shows a picture that is only a link. */
function deckLinkingTo(address) {
  const parts = unzipSync(readFileSync(join(projectRoot, 'packages/documents/test/fixtures/report.pptx')));
  const add = (name, before, xml) => {
    parts[name] = Buffer.from(
      Buffer.from(parts[name])
        .toString()
        .replace(before, xml + before),
    );
  };
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships/image';
  add(
    'ppt/slides/_rels/slide1.xml.rels',
    '</Relationships>',
    `<Relationship Id="far" Type="${type}" Target="${address}" TargetMode="External"/>`,
  );
  const place = '<p:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="900000" cy="900000"/></a:xfrm></p:spPr>';
  add(
    'ppt/slides/slide1.xml',
    '</p:spTree>',
    `<p:pic><p:nvPicPr><p:cNvPr id="9" name=""/></p:nvPicPr><p:blipFill><a:blip r:link="far"/></p:blipFill>${place}</p:pic>`,
  );
  return zipSync(parts);
}

test('Word files, slides and sheets are drawn as they look and fetch nothing, and a reply is saved as Word', async (context) => {
  const k = await startKohana({ replies: ['# 请假条\n\n明天请假一天。'] });
  const address = new URL('/linked.png', (await k.serve()).url).href;
  writeFiles(k.workspace, {
    'a.docx': CONTRACT,
    'c.xlsx': await xlsxOf({
      S: [
        ['姓名', '分数'],
        ['张三', { value: 59, backgroundColor: '#ffff00' }],
      ],
    }),
    'b.pptx': deckLinkingTo(address),
  });
  const page = await openWindow(context, k);
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  const drawn = page.frameLocator('.desk-office');
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const open = async (name) => {
    await page.getByText(name, { exact: true }).click();
    await page.locator('.desk-office[aria-busy=false]').waitFor();
  };
  await open('a.docx');
  await drawn.getByText('60*40*50').waitFor();
  expect(await drawn.getByText('4800').evaluate((text) => getComputedStyle(text).textDecorationLine)).toBe(
    'line-through',
  );
  await press('Back to the files');
  await open('b.pptx');
  await drawn.getByText('成本下降').waitFor();
  await drawn.locator('canvas').first().waitFor();
  expect(asked).not.toContain(address);
  await press('Back to the files');
  await page.getByText('c.xlsx', { exact: true }).click();
  expect(await page.getByRole('cell', { name: '59' }).evaluate((cell) => getComputedStyle(cell).backgroundColor)).toBe(
    'rgb(255, 255, 0)',
  );

  await send(page, 'Go on.');
  await press('Save as a file');
  await page.getByRole('menuitem', { name: 'Save as Word' }).click();
  await drawn.getByText('明天请假一天。').waitFor();
});
