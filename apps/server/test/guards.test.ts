import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { call, lastMessage, startKohana } from '../../../test/support/kohana.ts';

const write = (path, content = 'Rain.\n', more = {}) => call('write', { path, content, ...more });
const filesIn = (k) => readdirSync(k.workspace, { recursive: true }).sort();

describe('the wrong name', () => {
  test.each([
    ['Save a poem as poem.md', 'save_test.md', 'poem.md'],
    ['Save a poem as poem.md', 'poem.txt', 'poem.md'],
    ['An advert is what I want in bike ad.txt', 'bike_ad.txt', 'bike ad.txt'],
    ['Save a poem as poem.md', 'C:/Users/user/Desktop/poem.md', 'poem.md'],
    ['Save a poem as poem.md', 'poems/poem.md', 'poem.md'],
    ['Save a poem as poem.md', '/tmp/poem.md', 'poem.md'],
    ['写首诗，保存为 春 雨.md', 'spring_rain.md', '春 雨.md'],
    ['Save a poem as drafts/poem.md', 'poem.md', 'drafts/poem.md'],
    ['Save a poem as poem.md, in the drafts folder', '/home/user/drafts/poem.md', 'drafts/poem.md'],
  ])('%s: %s becomes %s', async (request, written, meant) => {
    const k = await startKohana({ replies: [write(written), 'Saved.'] });
    const turn = await k.send(request);
    expect(filesIn(k).filter((path) => path !== 'drafts')).toEqual([meant]);
    expect(turn.results[0].correction.en).toContain(meant);
  });

  test('is what a bare engine writes', async () => {
    const k = await startKohana({ bare: true, replies: [write('save_test.md'), 'Saved.'] });
    await k.send('Save a poem as poem.md');
    expect(filesIn(k)).toEqual(['save_test.md']);
  });

  test('with two names in doubt, the model is told them', async () => {
    const k = await startKohana({ replies: [write('x.md'), `${write('sun.md')}\n${write('y.md')}`, 'Saved.'] });
    await k.send('Save two poems as sun.md and moon.md');
    expect(lastMessage(k.model.requests[1])).toContain('sun.md and moon.md');
    expect(filesIn(k)).toEqual(['moon.md', 'sun.md']);
  });

  test('is not made after the right one either', async () => {
    const k = await startKohana({ replies: [write('poem.md'), write('save_test.md'), 'Saved.'] });
    await k.send('Save a poem as poem.md');
    expect(filesIn(k)).toEqual(['poem.md']);
  });

  test('never lands on the file that was to be read', async () => {
    const k = await startKohana({
      files: { 'long.md': 'Long.' },
      replies: [call('read', { path: 'long.md' }), write('long.md', 'Short.'), 'Saved.'],
    });
    await k.send('Summarise long.md and save it as short.md');
    expect([k.read('long.md'), k.read('short.md')]).toEqual(['Long.', 'Short.']);
  });

  test('leaves a helper script its own name', async () => {
    const k = await startKohana({ replies: [write('count.py', 'print(1)'), write('out.txt', '1'), 'Saved.'] });
    await k.send('Count with a script and save the result as out.txt');
    expect(filesIn(k)).toEqual(['count.py', 'out.txt']);
  });

  test('"that file" is the one from the turn before, and an addition does not replace it', async () => {
    const k = await startKohana({
      replies: [write('poem.md', '一。\n'), '好了。', write('second.md', '二。\n'), '好了。'],
    });
    await k.send('写一段话，保存为 poem.md');
    await k.send('再加一段');
    expect([filesIn(k), k.read('poem.md')]).toEqual([['poem.md'], '一。\n二。\n']);
  });
});

describe('invented folders', () => {
  test.each([
    ['ls', { path: '/home/user/documents' }, 'notes'],
    ['read', { path: '/home/user/notes/a.md' }, 'Alpha'],
    ['grep', { pattern: 'Alpha', path: 'path/to/files' }, 'a.md'],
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

  test('are not the folders that a file is being moved into', async () => {
    const k = await startKohana({
      files: { 'a.md': 'A' },
      replies: [call('file', { action: 'move', path: 'a.md', target: 'Texts/a.md' }), 'Moved.'],
    });
    await k.send('Move a.md somewhere sensible');
    expect(k.read('Texts/a.md')).toBe('A');
  });
});

describe('the false "done"', () => {
  test.each(['I have saved it as poem.md.', "I'll write it now.", 'Rain on the roof.'])(
    '"%s" gets one nudge',
    async (reply) => {
      const k = await startKohana({ replies: [reply, write('poem.md'), 'It is in poem.md.'] });
      expect((await k.send('Save a poem as poem.md')).outcome).toBe('completed');
      expect(lastMessage(k.model.requests[1])).toContain('Call write now, with path "poem.md"');
      expect(k.read('poem.md')).toBe('Rain.\n');
    },
  );

  test('that stands after the nudge is withdrawn, and its text is offered', async () => {
    const k = await startKohana({
      files: { 'other.md': 'Mine.' },
      replies: ['风过，花落。\n\n已保存到 poem.md。', '已经保存好了。'],
    });
    const turn = await k.send('写一句话，保存为 poem.md');
    expect(turn).toMatchObject({ outcome: 'failed', problem: { code: 'NOTHING_DONE' }, answer: '', changes: [] });
    expect(turn.cards).toMatchObject([{ kind: 'unsaved', data: { content: '风过，花落。\n', path: 'poem.md' } }]);

    const saved = await k.handle('chat.saveUnsaved', {
      chatId: k.chatId,
      turnId: turn.id,
      cardId: turn.cards[0].id,
      path: 'other.md',
    });
    expect([saved.path, k.read(saved.path), k.read('other.md')]).toEqual(['other (2).md', '风过，花落。\n', 'Mine.']);
  });

  test('after a declined write is withdrawn, and the user is not asked again', async () => {
    const k = await startKohana({ approvalMode: 'ask', replies: [write('poem.md'), 'I have saved it.'] });
    void k
      .nextEvent('approval.requested')
      .then(({ request }) => k.handle('approval.answer', { id: request.id, decision: 'decline' }));
    expect(await k.send('Save a poem as poem.md')).toMatchObject({ answer: '', problem: { code: 'NOTHING_DONE' } });
  });

  test('is caught where code saw no order, and nothing in the chat has changed', async () => {
    const k = await startKohana({ files: { 'a.md': 'A' }, replies: Array(2).fill('I have updated a.md.') });
    expect(await k.send('a.md needs an update: B, not A')).toMatchObject({ problem: { code: 'NOTHING_DONE' } });
  });

  test('is also a promise that is never kept', async () => {
    const k = await startKohana({ files: { 'a.md': 'A' }, replies: Array(2).fill('I will rename it to b.md.') });
    expect(await k.send('b.md is a better name for a.md')).toMatchObject({ problem: { code: 'NOTHING_DONE' } });
  });

  test('is caught where nothing was asked for, by the file that it names', async () => {
    const k = await startKohana({ replies: ['I saved it to story.md.', 'Sorry, here it is: the end.'] });
    expect((await k.send('Tell me about owls')).answer).toBe('Sorry, here it is: the end.');
  });

  test.each([
    ['Did you save it?', [], 'Yes, I saved it as a.md.'],
    ['Save a poem as b.md', [], 'What should it be about?'],
    ['Fix the typos in a.md', [call('read', { path: 'a.md' })], 'There are no typos in it.'],
  ])('is not an honest reply to "%s"', async (request, calls, reply) => {
    const k = await startKohana({ files: { 'a.md': 'A' }, replies: [...calls, reply] });
    expect(await k.send(request)).toMatchObject({ outcome: 'completed', answer: reply });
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
    const k = await startKohana({ files: { 'a.md': 'A' }, replies: [wrong, wrong, wrong, echo, echo] });
    expect(await k.send('Change A to B in a.md')).toMatchObject({ answer: '', problem: { code: 'NOTHING_DONE' } });
    expect(k.model.requests).toHaveLength(5);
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

  test('repeated prose is cut and tried again with a higher penalty', async () => {
    const k = await startKohana({
      replies: [{ text: 'The tide comes in again. '.repeat(40), after: 'hang' }, 'The moon pulls the sea.'],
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

test('a renaming is not done by writing a copy', async () => {
  const move = call('file', { action: 'move', path: 'a.md', target: 'b.md' });
  const k = await startKohana({ files: { 'a.md': 'A' }, replies: [write('b.md', 'A'), move, 'Renamed.'] });
  await k.send('Rename a.md to b.md');
  expect(filesIn(k)).toEqual(['b.md']);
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

test('a Word name is saved as Markdown, and "yes" takes up an offer to save', async () => {
  const k = await startKohana({
    replies: [write('note.docx'), 'Saved.', 'Snow. Shall I save it?', 'Saved.', write('snow.md'), 'Saved.'],
  });
  await k.send('Write a note and save it as note.docx');
  await k.send('Describe snow');
  await k.send('yes');
  expect(filesIn(k)).toEqual(['note.md', 'snow.md']);
});

test('in a novel, what the characters are to do is no order', async () => {
  const k = await startKohana({ replies: ['士兵执行了命令。'] });
  await k.send('/novel');
  expect((await k.send('让士兵执行命令')).answer).toBe('士兵执行了命令。');
});
