import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import { serveOnLoopback } from './loopback.ts';

const REPLIES_PER_MESSAGE = 10;
/** Past 2^53, as real ids are: neighbours are one and the same JavaScript number. */
const FIRST_ID = 7_400_000_000_000_000_000n;

function crypt(make, key, bytes) {
  const cipher = make('aes-128-ecb', key, null);
  return Buffer.concat([cipher.update(bytes), cipher.final()]);
}

/** WeChat's iLink bot API and its CDN, with the limits that are reported of the real ones. */
export async function startWechatServer() {
  const log = [];
  const stored = new Map();
  const uploads = new Map();
  const allowance = new Map();
  let held = [];
  const release = () => {
    for (const resume of held.splice(0)) resume();
  };
  const hold = () => new Promise((resolve) => held.push(resolve));

  const service = {
    platform: 'wechat',
    owner: 'owner@im.wechat',
    token: 'wechat-token-0123456789',
    /** What the phone shows: `{ to, text }` or `{ to, name, bytes }`. */
    shown: [],
    typing: [],
    requests: 0,
    /** How many messages the bot has acknowledged. */
    acknowledged: 0,
    /** Called with each route; what it returns is the reply. */
    intercept: (_route, _call) => undefined,
    /** Called when a message has been shown; with `true`, the bot never hears that it was. */
    losesAnswer: () => false,
    scan: { status: 'wait' },
    verifyCode: undefined,

    push(items, { from = service.owner, id = String(FIRST_ID + BigInt(log.length)), ...rest } = {}) {
      const context_token = `context-${log.length}`;
      allowance.set(context_token, REPLIES_PER_MESSAGE);
      log.push({
        message_id: `<${id}>`,
        from_user_id: from,
        message_type: 1,
        context_token,
        item_list: items,
        ...rest,
      });
      release();
      return id;
    },
    say: (text, options) => service.push([{ type: 1, text_item: { text } }], options),
    sendFile(name, bytes, options) {
      const media = service.store(bytes, (key) => Buffer.from(key.toString('hex')).toString('base64'));
      return service.push([{ type: 4, file_item: { media, file_name: name, len: String(bytes.length) } }], options);
    },
    sendImage(bytes, options) {
      const media = service.store(bytes, (key) => key.toString('base64'));
      return service.push([{ type: 2, image_item: { media } }], options);
    },
    sendSticker: () => service.push([{ type: 5, video_item: {} }]),
    store(bytes, spell) {
      const [key, parameter] = [randomBytes(16), `${randomBytes(8).toString('base64')}+/=`];
      stored.set(parameter, crypt(createCipheriv, key, bytes));
      return { encrypt_query_param: parameter, aes_key: spell(key), encrypt_type: 1 };
    },
    loseFiles: () => stored.clear(),
    setScan(scan) {
      service.scan = scan;
      release();
    },
    confirmScan: (user = service.owner) =>
      service.setScan({ status: 'confirmed', bot_token: service.token, ilink_user_id: user, baseurl: service.url }),
    expireSession() {
      service.token = `wechat-token-${randomBytes(6).toString('hex')}`;
      release();
    },
    dropConnections() {
      held = [];
      server.closeAllConnections();
    },
  };

  function show({ to_user_id: to, client_id: id, context_token, item_list: [item, ...others] }) {
    if (service.shown.some((message) => message.id === id)) return {};
    if (others.length > 0 || item.text_item?.text.length > 4000) return { ret: -1, errmsg: 'too long' };
    if (!(allowance.get(context_token) > 0)) return { ret: -2 };
    allowance.set(context_token, allowance.get(context_token) - 1);
    const { media, file_name: name = 'image' } = item.file_item ?? item.image_item ?? {};
    const key = media && Buffer.from(Buffer.from(media.aes_key, 'base64').toString(), 'hex');
    const content = media
      ? { name, bytes: crypt(createDecipheriv, key, stored.get(media.encrypt_query_param)) }
      : item.text_item;
    service.shown.push({ id, to, ...content });
    return { message_id: `sent-${service.shown.length}` };
  }

  function takeUpload({ url, bytes, response }) {
    const wish = uploads.get(url.searchParams.get('filekey'));
    const plain = crypt(createDecipheriv, Buffer.from(wish.aeskey, 'hex'), bytes);
    const isAsPromised =
      wish.filesize === bytes.length && wish.rawfilemd5 === createHash('md5').update(plain).digest('hex');
    stored.set(wish.filekey, bytes);
    response.writeHead(isAsPromised ? 200 : 400, { 'x-encrypted-param': wish.filekey }).end();
  }

  async function poll({ json, response, request }) {
    const from = Number(json.get_updates_buf || service.acknowledged);
    service.acknowledged = Math.max(service.acknowledged, from);
    if (from >= log.length) await hold();
    if (request.headers.authorization !== `Bearer ${service.token}`) return { errcode: -14 };
    const updates = { msgs: log.slice(from), get_updates_buf: String(log.length), longpolling_timeout_ms: 35_000 };
    response.end(JSON.stringify(updates).replace(/"message_id":"<(\d+)>"/g, '"message_id":$1'));
  }

  async function scanStatus({ url }) {
    if (service.scan.status === 'wait') await hold();
    const code = url.searchParams.get('verify_code');
    if (service.scan.status === 'need_verifycode' && code === service.verifyCode) service.confirmScan();
    return service.scan;
  }

  const { server, url } = await serveOnLoopback(async (call) => {
    const { url, request, response, json } = call;
    const route = url.pathname.replace('/ilink/bot/', '');
    service.requests++;
    const intercepted = await service.intercept(route, call);
    if (intercepted) return intercepted;
    if (route === 'get_bot_qrcode') return { qrcode: 'ticket', qrcode_img_content: `${service.url}/scan?ticket=1` };
    if (route === 'get_qrcode_status') return scanStatus(call);
    if (route === '/cdn/upload') return takeUpload(call);
    if (route === '/cdn/download') {
      return stored.get(url.searchParams.get('encrypted_query_param')) ?? void response.writeHead(404).end();
    }
    const { authorization, authorizationtype, 'x-wechat-uin': uin } = request.headers;
    if (authorization !== `Bearer ${service.token}`) return { errcode: -14, errmsg: 'session timeout' };
    if (authorizationtype !== 'ilink_bot_token' || !uin || !json.base_info) return { ret: -1, errmsg: 'bad request' };
    if (route === 'getupdates') return poll(call);
    if (route === 'getconfig') return { typing_ticket: 'typing' };
    if (route === 'sendtyping') service.typing.push(json.status);
    if (route === 'getuploadurl') return uploads.set(json.filekey, json) && { upload_param: 'upload' };
    if (route !== 'sendmessage') return { ret: 0 };
    const outcome = show(json.msg);
    return (await service.losesAnswer()) ? void response.destroy() : outcome;
  });
  return Object.assign(service, { url, settings: { apiUrl: url, cdnUrl: `${url}/cdn` } });
}
