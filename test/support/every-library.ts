import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { zipSync } from 'fflate';
import { expect, onTestFinished } from 'vitest';
import { docxOf, encoded, pdfOf, xlsxOf } from './documents.ts';
import { projectRoot, tempFolder } from './folders.ts';
import { call, lastMessage, startScriptedServer } from './scripted-server.ts';

/** A library that is loaded on first use can work from source, and fail once it is bundled or installed. */
export async function expectToLoadEveryLibrary([program, ...start]) {
  const workspace = tempFolder({
    'a.pdf': await pdfOf(['预算一']),
    'b.docx': await docxOf(['预算二']),
    'c.xlsx': await xlsxOf({ S: [['预算三']] }),
    'i.zip': zipSync({ 'a.doc': readFileSync(join(projectRoot, 'packages/documents/test/fixtures/contract.doc')) }),
    'd.csv': encoded('预算四,1', 'gbk'),
  });
  const model = await startScriptedServer([
    call('edit', { path: 'd.csv', old_text: '四', new_text: '五' }),
    call('grep', { pattern: '预算', glob: '*.*' }),
    call('write', { path: 'e.xlsx', content: 'a,b\nx,2\ny,5' }),
    call('edit', {
      path: 'e.xlsx',
      old_text: '',
      new_text: '',
      change: { do: 'add_column', name: 'c', formula: '[b]*3' },
    }),
    call('read', { path: 'e.xlsx', sql: 'SELECT sum(c) FROM e' }),
    ...['e.docx', 'f.pdf', 'g.pptx'].map((path) => call('write', { path, content: '# 计划\n\n$x^2$ 元' })),
    call('edit', { path: 'e.docx', old_text: '元', new_text: '角' }),
    call('file', { action: 'merge', path: '*.pdf', target: 'h.pdf' }),
    call('grep', { pattern: '计划|角|遇节' }),
    'Over.',
  ]);
  onTestFinished(() => model.close());
  const flags = ['--yes', '--base-url', model.baseUrl, '--model', 'MiniCPM5-2B', '--workspace', workspace];
  const env = { ...process.env, KOHANA_HOME: tempFolder(), HOME: tempFolder() };
  await promisify(execFile)(program, [...start, 'run', 'Go on.', ...flags], { env, cwd: workspace });
  expect(lastMessage(model.requests[2])).toContain(
    'd.csv:1: 预算五,1\na.pdf:2: 预算一\nb.docx:1: 预算二\nc.xlsx:2: 预算三',
  );
  expect(lastMessage(model.requests[5])).toContain('total c\n21');
  expect(lastMessage(model.requests.at(-1)).match(/^\w\.\w+/gm)).toEqual([
    'e.docx',
    'e.docx',
    'f.pdf',
    'g.pptx',
    'h.pdf',
    'i.zip',
  ]);
}
