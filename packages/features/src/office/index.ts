/** Work that only Word files, slides and PDFs need. Its steps are on offer only where a message is about such a file. */
import { type Facts, type Feature, FORMAT_NAME, type Host, type Safety, sharedLabels } from '@kohana/core';
import { CONVERTIBLE, convert } from './convert.ts';
import { fillIfMeant, fillTemplate, SHEET } from './fill.ts';
import { mergePdfs, PDF, takePages } from './pages.ts';
import labels from './prompts/labels.json' with { type: 'json' };
import { PROSE, polishIfMeant, proofread, WORD } from './proofread.ts';
import { saveReply } from './save-reply.ts';

const FILLING = { zh: '填写模板，存成新文件', en: 'Fill in a copy of a template' };

/** "The PDFs" matches many files a little and none well, so the best match counts too. */
function isAbout({ likely, files: [best], last }: Facts, type: RegExp): boolean {
  const matched = [...likely, ...(best?.score ? [best] : [])].map(({ path }) => path);
  return [...matched, ...(last?.files ?? [])].some((path) => type.test(path));
}

export function createOffice(host: Host, { safety }: { safety: Safety }): Feature {
  return {
    commands: { 'office.saveReply': (input) => saveReply(host, safety, input) },
    messages: () => import('./prompts/messages.json', { with: { type: 'json' } }),
    steps: [
      {
        labels: { convert: labels.convert },
        effect: 'new-file',
        name: { zh: '转换成别的格式', en: 'Convert it to another format' },
        isPossible: (facts, { text }) =>
          FORMAT_NAME.test(text)
            ? facts.files.some(({ path }) => CONVERTIBLE.test(path))
            : isAbout(facts, /\.(?:docx?|pdf|pptx)$/i),
        run: convert,
      },
      {
        labels: { pages: labels.pages },
        effect: 'new-file',
        name: { zh: '取出或拆分 PDF 的页面', en: 'Take out or split pages of a PDF' },
        isPossible: (facts) => isAbout(facts, PDF),
        run: (step) => takePages(step, safety),
      },
      {
        labels: sharedLabels('join'),
        effect: 'new-file',
        name: { zh: '合并 PDF', en: 'Merge PDFs' },
        isPossible: ({ files }) => files.filter(({ path }) => PDF.test(path)).length > 1,
        run: mergePdfs,
      },
      {
        labels: { fill: labels.fill },
        effect: 'new-file',
        name: FILLING,
        isPossible: (facts) =>
          facts.files.some(({ path }) => WORD.test(path)) && (isAbout(facts, WORD) || isAbout(facts, SHEET)),
        run: fillTemplate,
      },
      {
        labels: sharedLabels('write', 'copy', 'edit'),
        effect: 'new-file',
        name: FILLING,
        isPossible: ({ likely }) => likely.some(({ path }) => WORD.test(path)),
        run: fillIfMeant,
      },
      {
        labels: { proofread: labels.proofread },
        effect: 'change-file',
        name: { zh: '校对错别字', en: 'Proofread it' },
        isPossible: (facts) =>
          isAbout(facts, PROSE) || facts.files.slice(0, 3).some(({ path, score }) => score > 0 && PROSE.test(path)),
        run: proofread,
      },
      {
        labels: sharedLabels('polish'),
        effect: 'change-file',
        name: { zh: '润色，以修订的方式修改', en: 'Polish it, as tracked changes' },
        isPossible: (facts) => isAbout(facts, WORD),
        run: polishIfMeant,
      },
    ],
  };
}
