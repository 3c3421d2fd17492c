import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { call, lastMessage, startKohana } from '../../../test/support/kohana.ts';

const write = (path, content = 'Rain.\n', more = {}) => call('write', { path, content, ...more });
const filesIn = (k) => readdirSync(k.workspace, { recursive: true }).sort();

const read = (path) => call('read', { path });

function declineOnce(k, reason) {
  let asked = 0;
  k.subscribe(({ type, request }) => {
    if (type !== 'approval.requested') return;
    void k.handle('approval.answer', {
      id: request.id,
      ...(asked++ ? { decision: 'once' } : { decision: 'decline', reason }),
    });
  });
}

describe("a right call stands, whatever the message's wording", () => {
  test.each([
    ['Translate en/about.md into French', 'en/about.md', 'fr/about.md'],
    ['照着 2024/总结.md 写今年的', '2024/总结.md', '2025/总结.md'],
    ['Back up a.md, then rewrite it', 'a.md', 'a.backup.md'],
    ['写一份 a.md 的摘要', 'a.md', '摘要.md'],
    ['Save a summary of a.md as YYYY-MM-DD.md', 'a.md', '2026-12-29.md'],
  ])('%s', async (request, source, written) => {
    const k = await startKohana({
      files: { [source]: 'Old.' },
      replies: [read(source), write(written, 'New.'), 'Saved.'],
    });
    expect((await k.send(request)).outcome).toBe('completed');
    expect([k.read(source), k.read(written)]).toEqual(['Old.', 'New.']);
  });

  test.each(['Add 10% to the prices in p.txt', '给 p.txt 加上标点'])('%s replaces the text', async (request) => {
    const k = await startKohana({
      files: { 'p.txt': 'tea 10\n' },
      replies: [read('p.txt'), write('p.txt', 'Tea: 11\n'), 'Done.'],
    });
    await k.send(request);
    expect(k.read('p.txt')).toBe('Tea: 11\n');
  });

  test('so does a draft that speaks of a saved file, and twenty copies of a line', async () => {
    const replies = [
      'Dear Ann, I have saved the figures as report.md.',
      '少壮不努力，老大徒伤悲。\n'.repeat(20).trim(),
    ];
    const k = await startKohana({ replies: [...replies] });
    expect(await k.send('Draft a mail to Ann')).toMatchObject({ outcome: 'completed', answer: replies[0] });
    expect(await k.send('抄写二十遍')).toMatchObject({ outcome: 'completed', answer: replies[1] });
  });
});

describe('invented folders', () => {
  test.each([
    ['ls', { path: '/home/user/documents' }, 'notes'],
    ['read', { path: '/home/user/notes/a.md' }, 'Alpha'],
    ['grep', { pattern: 'Alpha', path: '/path/to/files' }, 'a.md'],
  ])('are taken out of %s', async (tool, args, found) => {
    const k = await startKohana({ files: { 'notes/a.md': 'Alpha' }, replies: [call(tool, args), 'There.'] });
    expect((await k.send('Have a look around')).results[0]).toMatchObject({
      status: 'ok',
      text: expect.stringContaining(found),
    });
  });

  test('never turn a deletion onto the workspace, nor hide a refusal', async () => {
    const calls = [
      call('file', { action: 'delete', path: '/home/user/documents' }),
      call('read', { path: '/etc/hostname' }),
    ];
    const k = await startKohana({
      files: { 'a.md': 'A', hostname: 'mine' },
      replies: [calls.join('\n'), 'I could not.'],
    });
    expect((await k.send('Have a look around')).results.map(({ status }) => status)).toEqual(['denied', 'denied']);
    expect(filesIn(k)).toEqual(['a.md', 'hostname']);
  });

  test('are taken out of a write, which then never lands on a file that is there', async () => {
    const replies = [read('a.md'), write('C:/Users/user/b.md'), write('/home/nobody/a.md'), 'Saved.'];
    const k = await startKohana({ files: { 'a.md': 'A' }, replies });
    await k.send('Write two things');
    expect([k.read('a.md'), k.read('b.md')]).toEqual(['A', 'Rain.\n']);
  });

  test('are not the folders that a file is being moved into', async () => {
    const k = await startKohana({
      files: { 'a.md': 'A' },
      replies: [call('file', { action: 'move', path: 'a.md', target: 'Texts/a.md' }), 'Moved.'],
    });
    await k.send('Move a.md somewhere sensible');
    expect(k.read('Texts/a.md')).toBe('A');
  });
});

describe('what did not happen is said by code', () => {
  test.each(['那就不修改了。', '都保存好了。'])('a declined change, beside "%s"', async (reply) => {
    const k = await startKohana({ approvalMode: 'ask', replies: [write('a.md'), reply] });
    declineOnce(k);
    const turn = await k.send('写到 a.md');
    expect(turn).toMatchObject({ outcome: 'completed', answer: reply, changes: [] });
    expect(turn.cards).toMatchObject([{ kind: 'declined', text: { en: 'a.md: declined, so it was not done.' } }]);
  });

  test('but not where the user gave another name, and that was used', async () => {
    const k = await startKohana({ approvalMode: 'ask', replies: [write('a.md'), write('b.md', 'Snow.'), 'Saved.'] });
    declineOnce(k, 'Call it b.md');
    expect(await k.send('Save a poem as a.md')).toMatchObject({ outcome: 'completed', cards: [] });
    expect(filesIn(k)).toEqual(['b.md']);
  });

  test('one failed write of two, whose text is offered', async () => {
    const k = await startKohana({
      files: { 'other.md': 'Mine.' },
      replies: [`${write('other.md/a.md', '风过。\n')}\n${write('b.md')}`, 'Both are saved.'],
    });
    const turn = await k.send('Save two poems');
    expect(turn).toMatchObject({ outcome: 'failed', answer: 'Both are saved.', changes: [{ path: 'b.md' }] });
    expect(turn.problem.message.zh).toBe('other.md/a.md：没有做成。other.md 是文件，不是文件夹。');
    const card = { chatId: k.chatId, turnId: turn.id, cardId: turn.cards[0].id };
    const saved = await k.handle('chat.saveUnsaved', { ...card, path: 'other.md' });
    expect([saved.path, k.read(saved.path), k.read('other.md')]).toEqual(['other (2).md', '风过。\n', 'Mine.']);
  });

  test('a reply about a file, where no tool ran', async () => {
    const k = await startKohana({ replies: ['I have saved it.'] });
    expect((await k.send('Save a poem as poem.md')).cards[0].text.en).toBe(
      'No file was saved or changed in this turn.',
    );
  });
});

describe('loops', () => {
  test('the same append twice is made once, and then the model has to answer', async () => {
    const append = write('a.md', 'B\n', { append: true });
    const k = await startKohana({ files: { 'a.md': 'A\n' }, replies: [append, append, 'Added.'] });
    const turn = await k.send('Add B to a.md');
    expect(k.read('a.md')).toBe('A\nB\n');
    expect(turn.results[1].text).toContain(turn.results[0].text);
    expect(k.model.requests[2]).toMatchObject({ tool_choice: 'none', tools: k.model.requests[0].tools });
  });

  test('a call that is refused for its arguments is a loop too, and the refusal said back is no answer', async () => {
    const wrong = call('edit', { path: 'a.md', old_text: 'A', new_text: 'B', append: false });
    const echo = 'You already made this call, so it was not run again.';
    const k = await startKohana({ files: { 'a.md': 'A' }, replies: [wrong, wrong, echo, echo] });
    expect(await k.send('Change A to B in a.md')).toMatchObject({ answer: '', problem: { code: 'NOTHING_DONE' } });
    expect(k.model.requests).toHaveLength(4);
  });

  test('an edit of its own edit is allowed once, and then the model has to answer', async () => {
    const edits = [1, 2, 3].map((from) =>
      call('edit', { path: 'a.md', old_text: `room ${from}`, new_text: `room ${from + 1}` }),
    );
    const k = await startKohana({ files: { 'a.md': 'In room 1.' }, replies: [...edits, 'Changed.'] });
    await k.send('Change the room in a.md');
    expect([k.read('a.md'), k.model.requests[3].tool_choice]).toEqual(['In room 3.', 'none']);
  });

  test('reading again after an edit, and running a test again, are fine', async () => {
    const [read, check] = [call('read', { path: 'a.md' }), call('exec_command', { cmd: 'cat a.md' })];
    const edit = call('edit', { path: 'a.md', old_text: 'A', new_text: 'B' });
    const k = await startKohana({ files: { 'a.md': 'A\n' }, replies: [read, edit, read, check, check, 'Changed.'] });
    k.subscribe(
      (event) =>
        event.type === 'approval.requested' && k.handle('approval.answer', { id: event.request.id, decision: 'once' }),
    );
    expect((await k.send('Change A to B in a.md')).results.map(({ status }) => status)).toEqual(Array(5).fill('ok'));
  });

  test('prose that repeats up to the output limit is tried again with a higher penalty', async () => {
    const k = await startKohana({
      replies: [{ text: 'The tide comes in again. '.repeat(40), finish: 'length' }, 'The moon pulls the sea.'],
    });
    expect((await k.send('Explain tides')).answer).toBe('The moon pulls the sea.');
    expect(k.model.requests.map((body) => body.repetition_penalty)).toEqual([1.05, 1.15]);
  });

  test('thinking that uses up the output is tried again without', async () => {
    const k = await startKohana({ replies: [{ text: '<think>Let me see, perhaps', finish: 'length' }, 'Four.'] });
    await k.newChat({ thinking: true });
    expect((await k.send('How many legs has a cat')).answer).toBe('Four.');
    expect(k.model.requests.map((body) => body.chat_template_kwargs.enable_thinking)).toEqual([true, false]);
  });
});

describe('a write that reaches the output limit', () => {
  const piece = Array.from({ length: 300 }, (_, line) => `第${line}行，花落无声。`).join('\n');
  const whole = write('long.md', piece);

  test('is continued from where it stopped', async () => {
    const k = await startKohana({
      endpoint: { kind: 'vllm' },
      settings: { ways: { 'minicpm5-test': 'loop' } },
      replies: ({ messages }) => {
        const last = messages.at(-1);
        if (last.role === 'tool') return '写好了。';
        const rest = whole.slice(last.role === 'assistant' ? last.content.length : 0);
        return { text: rest.slice(0, 1000), finish: rest.length > 1000 ? 'length' : 'stop', chunk: 200 };
      },
    });
    expect((await k.send('写三千字，保存为 long.md')).outcome).toBe('completed');
    expect(k.read('long.md')).toBe(piece);
    expect(new Set(k.model.requests.map((body) => body.max_tokens))).toEqual(new Set([1024]));
  });

  test('is started again with more room where a server cannot continue', async () => {
    const k = await startKohana({
      replies: [{ text: whole.slice(0, 1000), finish: 'length' }, { text: whole, chunk: 200 }, '写好了。'],
    });
    await k.send('写三千字，保存为 long.md');
    expect([k.read('long.md'), k.model.requests[1].max_tokens]).toEqual([piece, 4096]);
  });

  test('never leaves half a file', async () => {
    const k = await startKohana({
      replies: (body) =>
        body.messages.length > 2 ? '已保存。' : { text: whole.slice(0, 1000), finish: 'length', chunk: 200 },
    });
    expect((await k.send('写三千字，保存为 long.md')).problem.code).toBe('NOTHING_DONE');
    expect(filesIn(k)).toEqual([]);
  });
});

test.each([
  ['new.md', { offset: 1, limit: 5 }, 'ok'],
  ['new.md', { title: 'Words that would be lost' }, 'refused'],
  ['old.md', { offset: 1 }, 'refused'],
])('a write of %s with the extra arguments %j is %s', async (path, extra, status) => {
  const replies = [call('read', { path: 'old.md' }), write(path, 'A piece.', extra), 'Well.', 'Well.'];
  const k = await startKohana({ files: { 'old.md': 'Old.' }, replies });
  const [, result] = (await k.send(`Write a piece as ${path}`)).results;
  expect([result.status, k.read('old.md')]).toEqual([status, 'Old.']);
  if (status === 'ok')
    expect([k.read(path), result.correction.en]).toEqual(['A piece.', expect.stringContaining('offset, limit')]);
});

test('after an error, the call is opened for the model with what code knows', async () => {
  const rest = 'Friday</param><param name="new_text">Monday</param></function>';
  const k = await startKohana({
    endpoint: { kind: 'vllm' },
    settings: { ways: { 'minicpm5-test': 'loop' } },
    files: { 'a.md': 'On Friday.\n' },
    replies: [call('edit', { path: 'a.md', old_text: 'Fryday', new_text: 'Monday' }), rest, 'Changed.'],
  });
  await k.send('Change Friday to Monday in a.md');
  expect(lastMessage(k.model.requests[1])).toBe(
    '<function name="edit"><param name="path">a.md</param><param name="old_text">',
  );
  expect(k.read('a.md')).toBe('On Monday.\n');
});

test('an edit that would double the lines after it is refused', async () => {
  const rest = 'Wednesday at 10:15\nBring the insurance card\n';
  const edit = call('edit', { path: 'a.md', old_text: 'Dentist', new_text: `Dentist\n${rest}Now 11:40` });
  const k = await startKohana({ files: { 'a.md': `Dentist\n${rest}` }, replies: [edit, 'Which time?'] });
  expect((await k.send('Change the time in a.md')).results).toMatchObject([{ status: 'refused' }]);
});

test('an addition that is the whole file again is refused', async () => {
  const poem = 'Rain falls on the roof all night, and the leaves follow it down.\n';
  const k = await startKohana({ files: { 'a.md': poem }, replies: [write('a.md', poem, { append: true }), 'Which?'] });
  await k.send('Add a verse to a.md');
  expect(k.read('a.md')).toBe(poem);
});

test.each([
  ['Blue.', { answer: 'Blue.', outcome: 'completed' }],
  ['', { problem: { code: 'EMPTY_REPLY' } }],
])('a model that reads and then says nothing is asked once more: "%s"', async (second, end) => {
  const k = await startKohana({ files: { 'a.md': 'Blue' }, replies: [call('read', { path: 'a.md' }), '', second] });
  expect(await k.send('What colour is in a.md?')).toMatchObject(end);
});

describe('a call that the guards must leave alone', () => {
  test('a copy that was asked for never lands on the original', async () => {
    const replies = [call('read', { path: 'a.md' }), write('a-en.md', 'English.'), '好了。'];
    const k = await startKohana({ files: { 'a.md': '中文。' }, replies });
    await k.send('把 a.md 改写成英文，另存一份');
    expect([k.read('a.md'), k.read('a-en.md')]).toEqual(['中文。', 'English.']);
  });

  test('a wrong guess at what to delete does not fall on another file', async () => {
    const replies = [call('file', { action: 'delete', path: 'backup/a.md' }), '没有找到。', '没有找到。'];
    const k = await startKohana({ files: { 'a.md': 'A' }, replies });
    await k.send('删掉备份里的 a.md');
    expect(k.read('a.md')).toBe('A');
  });

  test("an attachment's name is no file to write", async () => {
    const k = await startKohana({ replies: ['It is about rain.'] });
    const attachments = [k.host.attachments.add('report.txt', Buffer.from('Rain.'))];
    expect((await k.send('Write a summary in report.txt terms', { attachments })).outcome).toBe('completed');
  });

  test('a reply that only speaks of a file stands', async () => {
    const reply = 'The file package.json is created when you run npm init.';
    const k = await startKohana({ replies: [reply] });
    expect((await k.send('Tell me about npm')).answer).toBe(reply);
  });
});

test('in a novel, what the characters are to do is no order', async () => {
  const k = await startKohana({ replies: ['士兵执行了命令。'] });
  await k.send('/novel');
  expect((await k.send('让士兵执行命令')).answer).toBe('士兵执行了命令。');
});
