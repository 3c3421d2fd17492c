import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TASKS } from '../../../apps/server/src/eval/tasks.ts';
import { startReader, unsure } from '../../../test/support/scripted-reader.ts';
import { editCall, piecesOf, without } from '../src/files/passages.ts';
import { workingOf } from '../src/files/working.ts';

const filesIn = (k) =>
  readdirSync(k.workspace, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => `${parentPath}/${name}`.slice(k.workspace.length + 1))
    .sort();

async function after(message, files, says) {
  const k = await startReader({ files, says });
  const turn = await k.send(message);
  expect(says).toEqual([]);
  return Object.assign(k, { turn });
}

test('no example is a task of the eval', () => {
  const asked = new Set(TASKS.map(({ prompt }) => prompt));
  const prompts = (feature, name) =>
    JSON.parse(readFileSync(new URL(`../src/${feature}/prompts/${name}.json`, import.meta.url)));
  const examples = ['files', 'office', 'sheets'].flatMap((feature) => [
    ...Object.values(prompts(feature, 'labels')).flatMap(({ examples }) => examples),
    ...Object.values(prompts(feature, 'messages')).flat(),
  ]);
  expect(examples.filter((example) => asked.has(example.replace(/ ?\[.*?\] ?/g, '')))).toEqual([]);
});

describe('an edit', () => {
  test.each([
    ['账本 记一下午饭 35', '地铁 4', ['Add', ' 午饭 35'], '地铁 4\n午饭 35\n'],
    ['账本加一条茶', '- 米\n', ['Add', ' 茶'], '- 米\n- 茶\n'],
    ['账本删荔枝，加芒果', '荔枝 15\n梨 4\n', ['Remove', '荔枝 15', 'Add', ' 芒果 9'], '梨 4\n芒果 9\n'],
    ['账本的经手人换成小李', '经手人：小王\n梨\n', ['Change', '经手人：小王', ' 小李'], '经手人：小李\n梨\n'],
    ['账本里的王全换成汪', '小王\n老王\n', ['Replace', ' 王', ' 汪'], '小汪\n老汪\n'],
    ['账本里是剑平不是建平', '张建平 5\n', ['Change', ' 刘剑平 5'], '张剑平 5\n'],
    ['账本的汇报换小李', '汇报：王\n报告：韩\n', ['Change', '汇报：王', ' 报告：小李'], '汇报：小李\n报告：韩\n'],
    ['账本 10 全换成 12', '10 元\n2010\n10.5\n', ['Replace', ' 10', ' 12'], '12 元\n2010\n10.5\n'],
    ['账本里小李结清了', '小王\n未付\n小李\n未付\n', ['Change', '未付', ' 已付'], '小王\n未付\n小李\n已付\n'],
    [
      '账本的已付里补一条茶',
      '# 账\n## 已付\n- 米\n\n## 未付\n- 油\n',
      ['Add', ' 茶'],
      '# 账\n## 已付\n- 米\n- 茶\n\n## 未付\n- 油\n',
    ],
    ['账本周二加上茶', '周二：米\n周三：油\n', ['Add', ' 周二：米、茶'], '周二：米、茶\n周三：油\n'],
    ['账本的2班换成5班', '三年级2班\n', ['Change', ' 五年级', ' 5班'], '三年级5班\n'],
    ['账本加一行 填报人：邱敏', '米\n', ['Add', ' 人：邱敏'], '米\n填报人：邱敏\n'],
    ['账本里签到改小李负责', '负责人\n签到 王\n', ['Change', '负责人', ' 负责人', ' 签到 小李'], '负责人\n签到 小李\n'],
    ['账本里签到换圆圆', '| 签到 | 大鹏 |\n', ['Change', ' | 圆圆 |', ' 圆圆 |'], '| 签到 | 圆圆 |\n'],
    ['账本最前面加标题 三月', '米\n茶\n', ['Add', ' 三月', 'top\n'], '三月\n米\n茶\n'],
    ['账本的绿茶前面插一条油', '米\n绿茶\n', ['Add', ' 油', 'before 绿茶\n'], '米\n油\n绿茶\n'],
    [
      '账本 没付的那栏 加茶',
      '## 还没付\n- 米\n\n## 已结\n- 油\n',
      ['Add', ' 茶'],
      '## 还没付\n- 米\n- 茶\n\n## 已结\n- 油\n',
    ],
    ['账本的邮箱换成 a.b@x.com', '邮箱：s@y.net\n', ['Change', ' 邮箱：a.b@x.net'], '邮箱：a.b@x.com\n'],
    ['账本的合唱挪到周四', '合唱：周二\n', ['Change', ' 周四：周二', 'given', '周四'], '合唱：周四\n'],
    ['账本里周三那条去了', '周二 小袁\n周三 小何\n', ['Remove', '周二 小袁', 'no'], '周二 小袁\n周三 小何\n'],
    [
      '账本里期望城市换成宁波',
      '期望城市：苏州\n苏州物流\n',
      ['Change', '期望城市：苏州', ' 期望城市：宁波'],
      '期望城市：宁波\n苏州物流\n',
    ],
    [
      '账本的草皮改260 总数跟着变',
      '草皮 180\n总数 900\n',
      ['Change', '草皮 180', ' 草皮 260', 'Change', ' 总数 980'],
      '草皮 260\n总数 980\n',
    ],
    ['账本标题改成三月', '# 草稿\n', ['Change', ' 三月'], '# 三月\n'],
    [
      '账本加上小李带零食',
      '零食：没人\n饮料：没人\n',
      [unsure({ Add: 0.75, Change: 0.25 }), ' 零食：小李', ' 零食：小李'],
      '零食：小李\n饮料：没人\n',
    ],
    ['账本的经费那节去掉', '# 经费\n打印\n礼品\n\n# 进度\n三月\n', ['Remove', '# 经费', 'Remove'], '# 进度\n三月\n'],
    [
      '账本里卖掉的清了',
      '锅 已卖\n垫 在售\n灯 已卖\n车 在售\n',
      ['Remove', '锅 已卖', 'Remove', '已卖;', 'Remove', '垫 在售'],
      '垫 在售\n车 在售\n',
    ],
    [
      '账本里书名改叫归途',
      '渡口八万字\n感谢审阅渡口\n',
      ['Change', '渡口八万字', ' 归途八万字', 'all'],
      '归途八万字\n感谢审阅归途\n',
    ],
    ['账本里超过3000的删了', '甲 2800\n乙 3600\n丙 3000\n丁 3200\n', ['Remove', 'over'], '甲 2800\n丙 3000\n'],
    ['账本末尾加“茶也要”', '米\n', ['Add', ' “茶也要”'], '米\n茶也要\n'],
    ['账本里寄药办完了', '- [ ] 寄药\n- [ ] 洗牙\n', ['Add', ' - [ ] 寄药（办完）'], '- [x] 寄药\n- [ ] 洗牙\n'],
    ['账本官网换小杜', '| 官网 | 小冯 | 周五 |\n', ['Change', ' | 官网 | 小杜 | 周一 |'], '| 官网 | 小杜 | 周五 |\n'],
    [
      '账本里小李改成已交',
      '小李 未交\n王一 已交\n',
      ['Change', '小李 未交', ' 小李 已交', 'Change', ' 赵二 已交'],
      '小李 已交\n王一 已交\n',
    ],
    ['账本里小李改到周五', '小李 周一\n小王 周一\n', ['Change', '小李 周一', ' 小李 周五'], '小李 周五\n小王 周一\n'],
  ])('%s', async (message, before, says, expected) => {
    const k = await after(message, { '账本.txt': before }, ['edit', ...says]);
    expect(k.read('账本.txt')).toBe(expected);
  });

  test('takes a run of sentences out of a paragraph', async () => {
    const [first, second] = ['Parking is very tight near the hall.', 'Share a car with somebody if you can.'];
    const files = { 'note.txt': `Lunch is on Friday. ${first} ${second} See you there.\n` };
    const k = await after('drop the parking bit from the note', files, ['remove', 'Remove', first, second]);
    expect(k.read('note.txt')).toBe('Lunch is on Friday. See you there.\n');
  });

  test('gives a call that makes exactly the new text, and can be turned round', () => {
    const text = fc
      .array(fc.constantFrom('甲', '乙 b', '', '甲。乙。', ' 丙'), { minLength: 2 })
      .map((lines) => `起\n${lines.join('\n')}`);
    const property = fc.property(text, fc.nat(), (before, at) => {
      const pieces = piecesOf(before).slice(1);
      fc.pre(pieces.length > 0);
      const changed = without(before, pieces[at % pieces.length]);
      const { old_text, new_text } = editCall('a', before, changed).arguments;
      expect([before.split(old_text).join(new_text), changed.split(new_text).join(old_text)]).toEqual([
        changed,
        before,
      ]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('that dictates no line is composed', async () => {
    const says = [unsure({ add: 0.6, continue: 0.4 }), 'Add', ' \n', '潮来。'];
    expect((await after('大海 再加一段', { '大海.md': '风起。\n' }, says)).read('大海.md')).toBe('风起。\n\n潮来。\n');
  });

  test('is changed again where only its new words were wrong', async () => {
    const k = await after('分工里PPT换韩雪', { '分工.txt': 'PPT：周宁\n' }, ['edit', 'Change', ' PPT：韩雪']);
    k.says.push('correct', 'Change', ' PPT：方圆');
    await k.send('不对，是方圆');
    expect(k.read('分工.txt')).toBe('PPT：方圆\n');
  });

  test('is not added twice where only its figure was wrong', async () => {
    const k = await after('记账添一笔 理发45', { '记账.txt': '早饭 8\n' }, ['add', 'Add', ' 理发 45']);
    k.says.push('correct', 'Change', ' 理发 54');
    await k.send('记岔了 是54');
    expect([
      k.read('记账.txt'),
      k.model.requests.some((body) => /"Change" \| "Remove"/.test(body.structured_outputs?.grammar)),
    ]).toEqual(['早饭 8\n理发 54\n', true]);
  });

  test('moves an entry to another file, and takes nothing out of that one', async () => {
    const files = { '在读.txt': '活着\n万历\n', '已读.txt': '围城\n边城\n' };
    const says = ['remove', '在读.txt', 'yes', 'Remove', '活着', ' 活着'];
    const k = await after('活着看完了 从在读里删掉 加到已读那边', files, says);
    expect([k.read('在读.txt'), k.read('已读.txt')]).toEqual(['万历\n', '围城\n边城\n活着\n']);
  });

  test('leaves a like file alone, where the request names the other', async () => {
    const files = { '团费收缴.txt': '罗晓彤 未交\n', '教材.txt': '罗晓彤 未交\n' };
    const k = await startReader({ files, says: ['edit', '团费收缴.txt', 'Change', ' 罗晓彤 已交'] });
    await k.send('团费那个，罗晓彤未交的标成已交');
    expect(k.model.requests.filter((body) => body.structured_outputs?.grammar.includes('";"'))).toEqual([]);
    expect(Object.keys(files).map(k.read)).toEqual(['罗晓彤 已交\n', '罗晓彤 未交\n']);
  });

  test('carries a new name to the other chapter', async () => {
    const files = { '第一章.md': '陈渡上船。\n', '第二章.md': '他看着陈渡。\n陈渡不语。\n' };
    const k = await after('两章里的陈渡都改叫沈舟', files, ['edit', '第一章.md', ',', 'Change', ' 沈舟上船。']);
    expect(Object.keys(files).map(k.read)).toEqual(['沈舟上船。\n', '他看着沈舟。\n沈舟不语。\n']);
  });

  test('of each chapter leaves the outline', async () => {
    const files = { '大纲.txt': '下山\n', '第一章.txt': '甲\n', '第二章.txt': '乙\n' };
    const says = ['edit', '大纲.txt', ',', '第一章.txt', ',', 'Add', ' 禁止转载', 'Done', 'Add', ' 禁止转载'];
    const k = await after('每章末尾加上禁止转载', files, says);
    expect(Object.keys(files).map(k.read)).toEqual(['下山\n', '甲\n禁止转载\n', '乙\n禁止转载\n']);
  });

  test('keeps to the folder that is named', async () => {
    const files = { '请柬/甲.txt': '锦江厅\n', '请柬/乙.txt': '锦江厅\n', '去年.txt': '锦江厅\n' };
    const k = await after('请柬的锦江厅都换望湖厅', files, ['edit', '请柬/甲.txt', ',', 'Change', ' 望湖厅']);
    expect(Object.keys(files).map(k.read)).toEqual(['望湖厅\n', '望湖厅\n', '锦江厅\n']);
  });

  test('is taken back and made again, for a correction', async () => {
    const files = { '分工.txt': 'PPT：周宁\n汇报：邓凯\n' };
    const k = await after('分工里PPT换韩雪', files, ['edit', 'Change', 'PPT：周宁', ' PPT：韩雪']);
    k.says.push('correct', '分工里汇报换韩雪', 'Change', '汇报：邓凯', ' 汇报：韩雪');
    await k.send('说错了，是汇报');
    expect(k.read('分工.txt')).toBe('PPT：周宁\n汇报：韩雪\n');
  });
});

describe('a second look', () => {
  test('turns a deletion into the move that was meant', async () => {
    const says = [unsure({ delete: 0.7, move: 0.3 }), 'move', 'done/', 'file'];
    const k = await after('chuck bill.txt', { 'bill.txt': 'paid', 'done/x.md': 'x' }, says);
    expect(filesIn(k)).toEqual(['done/bill.txt', 'done/x.md']);
  });

  test('turns a new note into a change of the old one', async () => {
    const says = [unsure({ write: 0.8, edit: 0.2 }), 'change', 'Change', ' 地点：地铁站'];
    const k = await after('团建地点→地铁站', { '团建.txt': '地点：东门\n' }, says);
    expect([filesIn(k), k.read('团建.txt')]).toEqual([['团建.txt'], '地点：地铁站\n']);
  });

  test('writes what the user is going to send', async () => {
    const says = [unsure({ send: 0.97, write: 0.03 }), 'they', '通知', '明天放假。'];
    expect((await after('存个放假通知 我要发群里', {}, says)).read('通知.md')).toBe('明天放假。\n');
  });

  test('finds the file of a second clause', async () => {
    const files = { '买菜单.txt': '鸡蛋\n', '游泳课.txt': '周六 10点\n' };
    const says = ['edit', '游泳课.txt', 'yes', 'Change', ' 周六 11点', 'Done', 'Add', ' 酸奶'];
    const k = await after('买菜加个酸奶，游泳改11点', files, says);
    expect([k.read('买菜单.txt'), k.read('游泳课.txt')]).toEqual(['鸡蛋\n酸奶\n', '周六 11点\n']);
  });
});

describe('in doubt', () => {
  test('a likely renaming is never turned into an edit unasked', async () => {
    const k = await after('游记改成黄山', { '游记.txt': '云海\n' }, [unsure({ rename: 0.93, edit: 0.07 })]);
    expect(k.turn.steps.at(-1).data.choices.map(({ label }) => label)).toEqual(['edit', 'rename']);
  });

  test('a file is not emptied where it may be meant to go', async () => {
    const k = await after('废稿删掉', { '废稿.txt': '石门\n' }, ['remove', 'Remove']);
    expect([k.read('废稿.txt'), k.turn.steps.at(-1).data.choices[0].label]).toEqual(['石门\n', 'delete']);
  });

  test('a message that may be a question changes nothing', async () => {
    const k = await after('shopping rice', { 'shopping.txt': 'tea\n' }, [unsure({ add: 0.8, ask: 0.2 })]);
    expect(k.turn.steps.at(-1).data.choices.map(({ label }) => label)).toEqual(['add', 'ask']);
    expect(k.read('shopping.txt')).toBe('tea\n');
  });

  test('a file that shares only half of its name with the request is asked about', async () => {
    const files = { '教案_春天.txt': '课时：两课时\n' };
    const k = await after('背影那份教案改成三课时', files, ['edit', 'no']);
    expect(k.turn.steps.at(-1).data.choices).toMatchObject([{ path: '教案_春天.txt' }]);
  });

  test('each file of a series is asked about by itself', async () => {
    const files = { '报销_打车.txt': '未到账', '报销_住宿.txt': '已到账' };
    const k = await after('到账的报销挪到结清', files, [
      'move',
      '结清/',
      '报销_住宿.txt',
      ',',
      'Files: 到账的报销\nFolder: 结清',
      unsure({ yes: 0.99, no: 0.01 }),
      unsure({ yes: 0.7, no: 0.3 }),
    ]);
    expect(filesIn(k)).toEqual(['报销_打车.txt', '结清/报销_住宿.txt']);
  });
});

describe('a new file', () => {
  test('is written again where it left out a date', async () => {
    const k = await after('写个请假条，14号请一天', {}, ['write', '请假条.docx', '请假一天。', '14号请假一天。']);
    expect(k.read('请假条.md')).toBe('14号请假一天。\n');
  });

  test('has the format that is asked for, though the model names it without', async () => {
    expect(filesIn(await after('做个招新的ppt', {}, ['write', '招新', 'pptx', '# 介绍']))).toEqual(['招新.pptx']);
  });

  test('never lands on one that is there', async () => {
    const k = await after('写首诗存成 诗', { '诗.md': '旧的' }, ['write', '诗.md', '新的']);
    expect([k.read('诗.md'), k.read('诗 (2).md')]).toEqual(['旧的', '新的\n']);
  });

  test('holds a translation, and the original stays', async () => {
    const says = ['translate', 'file', 'fr/about.md', 'Bonjour.'];
    const k = await after('Translate en/about.md into French, as fr/about.md', { 'en/about.md': 'Hello.' }, says);
    expect([k.read('en/about.md'), k.read('fr/about.md')]).toEqual(['Hello.', 'Bonjour.\n']);
  });

  test("takes today's date for its name, and no folder that the model made up", async () => {
    const k = await after('写篇日记，用今天的日期命名', {}, ['write', '../../home/user/YYYY-MM-DD', '晴。']);
    expect(filesIn(k)).toEqual([`${new Date().toLocaleDateString('sv')}.md`]);
  });

  test('is not made of a text that only copies its source', async () => {
    const k = await after('纪要提炼一下另存', { '纪要.md': '原文。\n' }, ['summarize', 'file', '要点', '原文。']);
    expect([filesIn(k), k.turn.problem.code]).toEqual([['纪要.md'], 'NOTHING_DONE']);
  });

  test('joins others exactly, in the order meant', async () => {
    const files = { '上.txt': '甲  \n\n*乙*\n', '下.txt': '丙', '药.txt': '丁' };
    const k = await after('先下后上接起来', files, ['join', '下.txt', '全']);
    expect(k.read('全.txt')).toBe('丙\n甲  \n\n*乙*\n');
  });

  test('joins numbered files in the order of their numbers', async () => {
    const files = { '第一章.txt': '甲\n', '第二章.txt': '乙\n', '第三章.txt': '丙\n' };
    const k = await after('三章拼成一个', files, ['join', '第三章.txt', '第一章.txt', ',', '全']);
    expect(k.read('全.txt')).toBe('甲\n乙\n丙\n');
  });

  test('saves the last answer as it stands', async () => {
    const k = await after('来首诗', {}, ['chat', '雨落。\n花开。']);
    k.says.push('save', '雨');
    await k.send('存起来');
    expect(k.read('雨.md')).toBe('雨落。\n花开。\n');
  });
});

describe('whole files', () => {
  test('only those meant are moved, into the folder that is there', async () => {
    const files = { '高数1.txt': 'a', '高数2.txt': 'b', '英语.txt': 'c', '课/数学/说明.txt': 'd' };
    const k = await after('高数的都挪到数学里', files, [
      'move',
      '数学',
      '高数1.txt',
      ',',
      'Files: 高数的\nFolder: 数学',
    ]);
    expect(filesIn(k)).toEqual(['英语.txt', '课/数学/说明.txt', '课/数学/高数1.txt', '课/数学/高数2.txt']);
  });

  test('they go to the folder that the request names, and not to one that the model makes up', async () => {
    const k = await after('总结.txt 丢归档里', { '总结.txt': 'a', '归档/旧.txt': 'b' }, ['move', '去年总结/']);
    expect(filesIn(k)).toContain('归档/总结.txt');
  });

  test('each is renamed by its content, and keeps its type and folder', async () => {
    const files = { 'in/scan1.txt': 'Dentist', 'in/scan2.txt': 'Rent' };
    const k = await after('name the scans properly', files, ['rename', 'in/scan1.txt', ',', 'Text', 'dentist', 'rent']);
    expect(filesIn(k)).toEqual(['in/dentist.txt', 'in/rent.txt']);
  });

  test('a name that is given goes to one file only', async () => {
    const files = { '文档1.txt': '菜单', '文档2.txt': '申请转正' };
    const k = await after('文档里申请转正的那个改叫转正', files, ['rename', '文档1.txt', ',', '转正', '转正']);
    expect(filesIn(k)).toEqual(['文档1.txt', '转正.txt']);
  });

  test('a folder that is named moves whole', async () => {
    const files = { 'Trip/x.txt': 'a', 'Trip/day/y.txt': 'b', 'Archive/z.txt': 'c' };
    const k = await after('move Trip into Archive', files, [
      'move',
      'Archive/',
      'Trip/x.txt',
      ',',
      'Files: Trip\nFolder: Archive',
    ]);
    expect(filesIn(k)).toEqual(['Archive/Trip/day/y.txt', 'Archive/Trip/x.txt', 'Archive/z.txt']);
  });

  test.each([
    ['my notes.txt', 'mynotes', 'mynotes.txt'],
    ['cv.docx', 'john.smith', 'john.smith.docx'],
    ['costs.txt', 'budget', 'budget.txt'],
  ])('%s renamed to %s is %s', async (path, name, expected) => {
    const k = await after(`rename ${path} to ${name}`, { [path]: 'a', 'budget/x.md': 'b' }, [
      'rename',
      ...(name === 'budget' ? [path] : []),
      name,
    ]);
    expect(filesIn(k)).toContain(expected);
  });

  test('one is not deleted for a line of it', async () => {
    const says = [unsure({ delete: 0.7, remove: 0.3 }), '名单.txt', 'part', 'Remove', '小钱'];
    expect((await after('名单的小钱删了', { '名单.txt': '小赵\n小钱\n' }, says)).read('名单.txt')).toBe('小赵\n');
  });

  test('they are sorted by type', async () => {
    const k = await after('too messy, sort it', { 'a.png': '', 'b.txt': '', 'c.xyz': '' }, ['tidy']);
    expect(filesIn(k)).toEqual(['Documents/b.txt', 'Pictures/a.png', 'c.xyz']);
  });
});

describe('an answer', () => {
  test('has its sum from code, and shows the working', async () => {
    const says = ['calculate', 'Sum', ' 0.1 + 0.2 + 800', ' 共 800.3 元。'];
    const k = await after('账本一共多少', { '账本.txt': '0.1\n0.2\n800\n' }, says);
    expect(k.turn.answer).toBe('共 800.3 元。\n\n0.1 + 0.2 + 800 = 800.3\n\n看的是 `账本.txt`。');
    expect(k.model.requests.at(-1).messages.at(-1).content).toContain('Result: 800.3');
  });

  test('adds up only the entries that are meant, and gives no figure but the result', async () => {
    const files = { 'log.txt': 'Rates\nNoor 1.5 hours\nCal 2 hours\nNoor 1 hour\nCal 4 hours\n' };
    const k = await after('hours for Noor in log.txt', files, ['calculate', 'noor;', 'Sum', ' 1.5 + 1', ' 7.5 hours.']);
    expect(k.model.requests.at(-1).messages.at(-2).content).toContain('Rates\nNoor 1.5 hours\nNoor 1 hour\n');
    expect(k.turn.answer).toBe('1.5 + 1 = 2.5\n\nRead from `log.txt`.');
  });

  test.each([
    ['2027-01-31 + 1 month', '31 January 2027 + 1 months = Sunday, 28 February 2027'],
    ['2026-12-29 - 2027-03-01', '1 March 2027 - 29 December 2026 = 62 days (63 counting both ends)'],
    ['2027-02-30 + 1 day', undefined],
    ['4 / 0', undefined],
  ])('works out %s', (expression, working) => {
    expect(workingOf(expression, 'en')?.replace(/day,? /, 'day, ')).toBe(working);
  });

  test('about two files comes with their real difference', async () => {
    const files = { 'a.txt': 'tent\nstove\nmap\n', 'b.txt': 'stove\ntent\nmallet\n' };
    const { turn } = await after('how do the lists differ', files, ['compare', ' Little.']);
    expect(turn.answer).toBe('Little.\n\nOnly in `a.txt`:\n- map\n\nOnly in `b.txt`:\n- mallet');
  });

  test('says that a file is not there, and changes no other', async () => {
    const { turn } = await after('简历里的学校改一下', { '快递.txt': '两件' }, ['edit', 'none']);
    expect(turn).toMatchObject({ answer: expect.stringContaining('没有找到'), changes: [], outcome: 'failed' });
  });

  test('is no failure where a summary was only to be told', async () => {
    const { turn } = await after('纪要总结一下', { '纪要.md': '很长。' }, ['summarize', 'tell', ' 短。']);
    expect(turn).toMatchObject({ outcome: 'completed', changes: [] });
  });

  test('is talk where a change is only news, and no file has it', async () => {
    expect((await after('我换号了', {}, ['edit', 'news', '好的。'])).turn.answer).toBe('好的。');
  });

  test('is a reply where the text to translate is in the message', async () => {
    const { turn } = await after('把“再见”翻成英文', {}, ['translate', 'file', 'message', 'Goodbye.']);
    expect(turn).toMatchObject({ answer: 'Goodbye.', outcome: 'completed' });
  });

  test('says what cannot be done', async () => {
    expect((await after('mail this to Ann', {}, ['send'])).turn.answer).toContain('nothing has gone out');
  });
});
