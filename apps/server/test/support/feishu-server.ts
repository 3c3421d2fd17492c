import { onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { serveOnLoopback } from './loopback.ts';

const MOST_EDITS = 20;
const CLIENT_CONFIG = { PingInterval: 60, ReconnectCount: -1, ReconnectInterval: 0.1, ReconnectNonce: 0 };

function varint(value) {
  return value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)];
}

/** Protobuf: `[field number, number or bytes]` pairs. */
function encode(fields) {
  const parts = fields.map(([field, value]) => {
    if (typeof value === 'number') return Buffer.from([field << 3, ...varint(value)]);
    return Buffer.concat([Buffer.from([(field << 3) | 2, ...varint(Buffer.byteLength(value))]), Buffer.from(value)]);
  });
  return Buffer.concat(parts);
}

function decode(bytes) {
  const fields = [];
  let at = 0;
  const number = () => (bytes[at] < 128 ? bytes[at++] : (bytes[at++] & 127) + 128 * number());
  while (at < bytes.length) {
    const [key, value] = [number(), number()];
    fields.push([key >> 3, key & 2 ? bytes.subarray(at, at + value) : value]);
    if (key & 2) at += value;
  }
  return fields;
}

function frame(method, headers, payload) {
  const pairs = Object.entries(headers).map(([key, value]) => [
    5,
    encode(Object.entries({ 1: key, 2: String(value) })),
  ]);
  return encode([[1, 0], [2, 0], [3, 1], [4, method], ...pairs, [8, payload]]);
}

function readFrame(bytes) {
  const fields = decode(bytes);
  const pairs = fields.filter(([field]) => field === 5).map(([, pair]) => decode(pair).map(([, text]) => String(text)));
  return { headers: Object.fromEntries(pairs), payload: String(fields.find(([field]) => field === 8)?.[1]) };
}

/** Feishu's long connection and the REST calls that the bridge makes. Like Feishu, it pushes an event until it is acknowledged. */
export async function startFeishuServer() {
  const pending = new Map();
  const resources = new Map();
  /** The SDK does not hear what comes before its first ping; Feishu would push that again after three seconds. */
  const listening = new WeakSet();
  let count = 0;
  let tenantToken = 't-0';

  function push(socket, pushId, event) {
    const bytes = Buffer.from(JSON.stringify(event));
    for (const [seq, part] of [bytes.subarray(0, 100), bytes.subarray(100)].entries()) {
      socket.send(frame(1, { type: 'event', message_id: pushId, sum: 2, seq, trace_id: pushId }, part));
    }
  }

  const service = {
    platform: 'feishu',
    owner: 'ou_owner',
    appId: 'cli_0123456789abcdef',
    appSecret: 'feishu-secret-0123456789',
    /** What the phone shows: `{ to, text, edits }` or `{ to, name, bytes }`. */
    shown: [],
    requests: 0,
    acknowledged: 0,
    /** The pushes that the bot answered with an error. */
    rejected: 0,
    intercept: (_route, _call) => undefined,
    losesAnswer: () => false,

    push(type, content, { from = service.owner, id = `om_${count}`, ...rest } = {}) {
      const message = { message_id: id, chat_id: `oc_${from}`, chat_type: 'p2p', message_type: type, ...rest };
      const sender = { sender_id: { open_id: from }, sender_type: 'user' };
      const header = { event_id: `event-${count}`, event_type: 'im.message.receive_v1', app_id: service.appId };
      const event = {
        schema: '2.0',
        header,
        event: { sender, message: { ...message, content: JSON.stringify(content) } },
      };
      const pushId = `push-${count++}`;
      pending.set(pushId, event);
      for (const socket of sockets.clients) if (listening.has(socket)) push(socket, pushId, event);
      return id;
    },
    say: (text, options) => service.push('text', { text }, options),
    sendFile: (name, bytes, options) =>
      service.push('file', { file_key: service.store(bytes), file_name: name }, options),
    sendImage: (bytes, options) => service.push('image', { image_key: service.store(bytes) }, options),
    sendSticker: () => service.push('sticker', { file_key: 'sticker' }),
    store(bytes, name) {
      resources.set(`key_${count}`, { name, bytes });
      return `key_${count++}`;
    },
    loseFiles: () => resources.clear(),
    expireSession() {
      tenantToken = `t-${++count}`;
    },
    dropConnections() {
      for (const socket of sockets.clients) socket.terminate();
    },
    connections: () => sockets.clients.size,
  };

  function contentOf({ msg_type: type, content }) {
    const { zh_cn, text, file_key, image_key } = JSON.parse(content);
    return type === 'file' || type === 'image'
      ? resources.get(file_key ?? image_key)
      : { text: text ?? zh_cn.content[0][0].text };
  }

  function show(message) {
    if (Buffer.byteLength(JSON.stringify(message)) > 30_000) return { code: 230025, msg: 'too long' };
    if (message.uuid.length > 50) return { code: 230001, msg: 'invalid uuid' };
    if (message.msg_type === 'post' && message.content.includes('!['))
      return { code: 230001, msg: 'invalid image key' };
    if (!service.shown.some(({ id }) => id === message.uuid)) {
      service.shown.push({
        id: message.uuid,
        to: message.receive_id.replace('oc_', ''),
        edits: 0,
        ...contentOf(message),
      });
    }
    return { code: 0, data: { message_id: message.uuid } };
  }

  function edit(id, message) {
    const shown = service.shown.find((other) => other.id === id);
    if (shown.edits >= MOST_EDITS)
      return { code: 230072, msg: 'The message has reached the number of times it can be edited.' };
    Object.assign(shown, contentOf(message), { edits: shown.edits + 1 });
    return { code: 0, data: {} };
  }

  async function takeUpload({ request, bytes }, kind) {
    const form = await new Response(bytes, { headers: { 'content-type': request.headers['content-type'] } }).formData();
    const key = service.store(Buffer.from(await form.get(kind).arrayBuffer()), form.get('file_name') ?? 'image');
    return { code: 0, data: { [`${kind}_key`]: key } };
  }

  const { server, url } = await serveOnLoopback(async (call) => {
    const { request, response, json } = call;
    const route = call.url.pathname.replace('/open-apis/', '');
    const isKnown =
      (json.AppID ?? json.app_id) === service.appId && (json.AppSecret ?? json.app_secret) === service.appSecret;
    service.requests++;
    const intercepted = await service.intercept(route, call);
    if (intercepted) return intercepted;
    if (route === '/callback/ws/endpoint') {
      const URL = `${url.replace('http', 'ws')}/ws?fpid=1&device_id=1&service_id=1`;
      return isKnown ? { code: 0, data: { URL, ClientConfig: CLIENT_CONFIG } } : { code: 514, msg: 'auth failed' };
    }
    if (route.startsWith('auth/')) {
      return isKnown
        ? { code: 0, tenant_access_token: tenantToken, expire: 7200 }
        : { code: 10014, msg: 'app secret invalid' };
    }
    if (request.headers.authorization !== `Bearer ${tenantToken}`) return { code: 99991663, msg: 'invalid token' };
    if (route === 'im/v1/images') return takeUpload(call, 'image');
    if (route === 'im/v1/files') return takeUpload(call, 'file');
    if (request.method === 'PUT') return edit(route.split('/').at(-1), json);
    if (request.method === 'GET')
      return resources.get(route.split('/').at(-1))?.bytes ?? { code: 234003, msg: 'File not in msg.' };
    const outcome = show(json);
    return (await service.losesAnswer()) ? void response.destroy() : outcome;
  });

  const sockets = new WebSocketServer({ server });
  onTestFinished(service.dropConnections);
  sockets.on('connection', (socket) => {
    socket.on('error', () => {});
    socket.on('message', (bytes) => {
      const { headers, payload } = readFrame(bytes);
      if (headers.type === 'ping') {
        listening.add(socket);
        socket.send(frame(0, { type: 'pong' }, JSON.stringify(CLIENT_CONFIG)));
        for (const [pushId, event] of pending) push(socket, pushId, event);
      } else if (JSON.parse(payload).code !== 200) service.rejected++;
      else if (pending.delete(headers.message_id)) service.acknowledged++;
    });
  });
  return Object.assign(service, { url, settings: { domain: url } });
}
