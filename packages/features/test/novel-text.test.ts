import { sentencesOf } from '@kohana/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { digestOf } from '../src/novel/bible/digest.ts';
import { blankBible, entriesOf, merge } from '../src/novel/bible/markdown.ts';
import { lengthOf, wantedLengthOf } from '../src/novel/length.ts';
import { chaptersOf } from '../src/novel/manuscript/chapters.ts';
import { cutToLength, freshProse } from '../src/novel/prose.ts';
import { exactIntentOf } from '../src/novel/request.ts';

describe('chapters', () => {
  test.each([
    ['第一章 起\n甲。\n第三章里他写道，天要下雨。\n第一回合他输了\n　　第２章：承\n乙。', ['第一章 起', '第２章：承']],
    [
      '楔子\n甲。\n第一回　甄士隐梦幻识通灵，贾雨村风尘怀闺秀\n乙。\n尾声\n丙。',
      ['楔子', '第一回 甄士隐梦幻识通灵，贾雨村风尘怀闺秀', '尾声'],
    ],
    ['第一卷 春\n第一章 起\n甲。\n第二卷 秋\n第一章 落\n乙。', ['第一卷 第一章 起', '第二卷 第一章 落']],
    [
      '目录\n第一章 起\n第二章 承\n\n第一章 起\n甲。\n【第二章】承\n乙。\n第三章 转',
      ['第一章 起', '第二章 承', '第三章 转'],
    ],
    [
      'CHAPTER IV. The Sea\nText.\nChapter 3 was the hardest.\n**Chapter Twenty-One**\nText.',
      ['CHAPTER IV. The Sea', 'Chapter Twenty-One'],
    ],
    ['# Book\n\n## Rain\nText.\n### A scene\nText.\n## Snow\nText.', ['Rain', 'Snow']],
    ['Rain\n====\nText.\n\nSnow\n====\nText.', ['Rain', 'Snow']],
    ['一、起\n甲。\n二、承\n乙。', ['一、起', '二、承']],
  ])('%j', (text, titles) => expect(chaptersOf(text).map(({ title }) => title)).toEqual(titles));

  test('numbers are read in every spelling', () => {
    const text = ['第一百零三章', '第一〇四章', '第一百一十章', '第两千章', 'Chapter XIV', 'Chapter Forty-two'].join(
      '\n正文。\n',
    );
    expect(chaptersOf(text).map(({ number }) => number)).toEqual([103, 104, 110, 2000, 14, 42]);
  });
});

test.each([
  ['玉佩第一次出现在哪章', { kind: 'where', subject: '玉佩', which: 'first' }],
  ['「玉佩第一次出现在哪章」', { kind: 'where', subject: '玉佩', which: 'first' }],
  ['“半枚虎符”最后一次出现在哪一章？', { kind: 'where', subject: '半枚虎符', which: 'last' }],
  ['Where is Mara last mentioned?', { kind: 'where', subject: 'Mara', which: 'last' }],
  ['继续。', { kind: 'draft', wish: 'more' }],
  ['那块玉佩第一次出现在哪章', undefined],
  ['好的人不多了', undefined],
])('the exact form of %s', (message, intent) => expect(exactIntentOf(message, 'continue')).toEqual(intent));

test.each([
  ['续写1500字', 1500],
  ['写 １，５００ 字左右', 1500],
  ['一千五百字', 1500],
  ['来个一千五字', 1500],
  ['两千多字', 2000],
  ['3千字', 3000],
  ['800-1200 words', 1000],
  ['a 300-word scene', 300],
  ['她只说了三个字', undefined],
])('the length in %s', (message, length) => expect(wantedLengthOf(message)).toBe(length));

test.each(['写十万字', '写十二万字'])('%s is refused, not read as a smaller number', (message) =>
  expect(() => wantedLengthOf(message)).toThrow('in parts'),
);

describe('prose', () => {
  test('loses the chat around it, the recap and a broken-off end', () => {
    const reply = '好的，以下是续写：\n\n林晚站在窗前，一句话也没有说。天亮了。她忽然';
    expect(freshProse(reply, '林晚站在窗前，一句话也没有说。', { isCutOff: true }).text).toBe('天亮了。');
  });

  test('a loop is cut after its first saying', () => {
    expect(freshProse(`天亮了。${'他走了。'.repeat(60)}`, '').text).toBe('天亮了。他走了。');
  });

  test('any text is cut to within the bounds, and sentences lose nothing', () => {
    const pieces = fc.array(fc.constantFrom('雨', '。', '”', 'word ', '. ', '\n', '𠮷'), {
      minLength: 300,
      maxLength: 500,
    });
    const property = fc.property(pieces, (parts) => {
      const text = parts.join('');
      expect(sentencesOf(text).join('')).toBe(text);
      const cut = cutToLength(text, 40, 55);
      expect(text.startsWith(cut)).toBe(true);
      expect(lengthOf(cut)).toBeGreaterThanOrEqual(40);
      expect(lengthOf(cut)).toBeLessThanOrEqual(55);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe('the bible', () => {
  test('takes from an answer only what the chapter bears out', () => {
    const chapter = '林晚在渡口等了一夜。船夫老周叫她晚丫头，递给她一块玉佩。';
    const answer =
      '**梗概**：林晚在渡口等了一夜。\n人物：\n- 林晚 | 晚丫头、老周、她、小晚 | 外星公主\n- 老周（船夫）\n- 张三 | 无 | 船夫\n- 姓名 | 别的称呼 | 身份\n地点：名称 | 一句说明\n伏笔：留下的悬念\n## 你好';
    expect(digestOf(answer, chapter)).toMatchObject({
      synopsis: '林晚在渡口等了一夜。',
      people: [
        { name: '林晚', aliases: ['晚丫头'], note: '' },
        { name: '老周', aliases: ['船夫'] },
      ],
      places: [],
      planted: [],
    });
  });

  test("reads the author's own layouts", () => {
    const entries = entriesOf(
      '## 主要角色\n### 林晚\n别名：晚晚、小林\n怕水。\n## 魔法规则\n- 死者不能复生\n  没有例外',
    );
    expect(entries).toMatchObject([
      { section: 'people', names: ['林晚', '晚晚', '小林'] },
      { section: 'rules', text: '死者不能复生\n没有例外' },
    ]);
  });

  test('whatever the author adds, changes or deletes stays so through later merges', () => {
    const linesOf = (version) =>
      ['a', 'b', 'c', 'd'].map((name, at) => ({
        key: name,
        section: at < 2 ? 'people' : 'synopses',
        text: `- ${name}: ${version}`,
      }));
    const first = merge(blankBible('book', 'en'), linesOf(1), {}, 'en');
    const edits = fc.array(fc.tuple(fc.constantFrom('add', 'change', 'delete'), fc.nat(30)), { maxLength: 8 });
    const property = fc.property(edits, (steps) => {
      const lines = first.markdown.split('\n');
      for (const [index, [kind, place]] of steps.entries()) {
        const at = place % lines.length;
        lines.splice(
          at,
          kind === 'add' ? 0 : 1,
          ...(kind === 'delete' ? [] : [`${kind === 'change' ? lines[at] : ''}mine ${index}`]),
        );
      }
      const second = merge(lines.join('\n'), linesOf(2), first.written, 'en');
      const third = merge(second.markdown, linesOf(3), second.written, 'en');
      expect(third.markdown).toBe(lines.map((line) => line.replace(/^(- \w): 1$/, '$1: 3')).join('\n'));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
