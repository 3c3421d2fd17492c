// A whole client over plain HTTP: node examples/ask.js 'http://127.0.0.1:PORT/#token=TOKEN' 'Your message'
const [address, text] = process.argv.slice(2);
const { origin, hash } = new URL(address);
const headers = { Authorization: `Bearer ${new URLSearchParams(hash.slice(1)).get('token')}` };

async function command(name, input) {
  const body = JSON.stringify({ command: name, input });
  const reply = await (await fetch(`${origin}/api/command`, { method: 'POST', headers, body })).json();
  if (reply.problem) throw new Error(reply.problem.message.en);
  return reply;
}

// Every reply carries the cursor, so no event after it is missed.
let { result: chat, cursor } = await command('chat.create', {});
await command('chat.send', { chatId: chat.id, text });

for (let ended = false; !ended; ) {
  const batch = await (await fetch(`${origin}/api/events?after=${cursor}`, { headers })).json();
  if (batch.missed) throw new Error('Events were missed; chat.open has the whole chat.');
  cursor = batch.cursor;
  for (const { event } of batch.events.filter((frame) => frame.event.chatId === chat.id)) {
    if (event.type === 'approval.requested')
      await command('approval.answer', { id: event.request.id, decision: 'decline' });
    if (event.entry?.type === 'assistant' && !event.entry.withdrawn && event.entry.text) console.log(event.entry.text);
    if (event.entry?.type === 'end') {
      ended = true;
      if (event.entry.problem) console.error(event.entry.problem.message.en);
      process.exitCode = event.entry.outcome === 'completed' ? 0 : 1;
    }
  }
}
