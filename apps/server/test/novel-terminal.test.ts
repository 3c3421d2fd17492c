import { join } from 'node:path';
import { readDocument } from '@kohana/documents';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { docxOf } from '../../../test/support/documents.ts';
import { projectRoot, tempFolder } from '../../../test/support/folders.ts';
import { pictureOf, startKimi } from '../../../test/support/kimi-server.ts';
import { lastMessage, startScriptedServer } from '../../../test/support/scripted-server.ts';

test('the built command continues a docx from a photographed note, and accepts the draft', async () => {
  const kimi = await startKimi({ replies: ['MATHS: no\nNext: the boat sinks'] });
  const model = await startScriptedServer(['The boat went down at dawn.']);
  onTestFinished(() => model.close());
  const workspace = tempFolder({
    'book.docx': await docxOf(['# Chapter 1', 'Mara rowed out.']),
    'note.png': await pictureOf(),
  });
  const env = {
    KOHANA_HOME: tempFolder(),
    KOHANA_LOCALE: 'en',
    KOHANA_VISION_BASE_URL: kimi.baseUrl,
    KOHANA_VISION_API_KEY: kimi.apiKey,
  };
  const flags = ['--base-url', model.baseUrl, '--model', 'MiniCPM5-2B', '--workspace', workspace];
  const run = (...args) =>
    execa('node', [join(projectRoot, 'dist/engine/cli.js'), 'run', ...args, ...flags], { env, input: '' });

  await run('/novel open book.docx');
  const { stdout } = await run('Follow this note', '--continue', '--attach', join(workspace, 'note.png'));
  expect(stdout).toContain('The boat went down at dawn.');
  expect(lastMessage(model.requests[0])).toMatch(/the boat sinks[\s\S]*Mara rowed out/);
  await run('/novel accept', '--continue');
  expect((await readDocument(join(workspace, 'book.docx'))).text).toMatch(
    /Mara rowed out\.\s+The boat went down at dawn\./,
  );
});
