// The entry of the package: before a turn, has each attached picture transcribed, and gives the chat's model the text.

import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import {
  type ActiveTurn,
  checkAttachmentSize,
  cutMiddle,
  errorCodeOf,
  type Feature,
  type Host,
  KohanaError,
  type Localized,
  problemOf,
  type ReadImage,
  type RecognisePicture,
  retiredNotice,
  sha256,
  successorOf,
  type Watcher,
} from '@kohana/core';
import { describeState, requireAgreement, visionCommand } from './agreement.ts';
import { listModels, transcribe } from './client.ts';
import { baseUrlOf, endpointOf, secretNameOf, setAgreement, stateOf } from './endpoint.ts';
import { dataUrlsOf } from './picture.ts';
import {
  correctTranscript,
  forgetTranscripts,
  framed,
  keepTranscript,
  knownTranscript,
  noteOf,
  OCR,
  type Transcript,
  transcriptsIn,
  unseenCorrections,
} from './transcripts.ts';

const THINKING_ROOM = 4096;
/** A picture stays the subject for this many turns: "and the second part?" needs thinking too. */
const FOLLOW_UPS = 2;
const FRAME_TOKENS = 80;

interface Reader extends Watcher {
  /** The pictures whose kept transcripts the user found wrong. */
  again?: string[];
  recognisePicture: RecognisePicture;
}

/** Nothing where the picture has no words or OCR cannot be had. A vision model is then the only way to read it. */
async function readLocally(bytes: Buffer, name: string, reader: Reader) {
  reader.onProgress({ zh: `正在识别 ${name} 里的文字`, en: `Reading the words in ${name}` });
  const text = await reader.recognisePicture(bytes, reader).catch((error) => {
    if (!(error instanceof KohanaError)) throw error;
    reader.chat.showCard(reader.turnId, 'notice', error.localized, { tone: 'warning' });
  });
  return text ? { text, model: OCR, isMaths: false, corrected: false } : undefined;
}

async function transcriptOf(host: Host, path: string, name: string, reader: Reader): Promise<Transcript> {
  const { chat, turnId, signal, onProgress } = reader;
  checkAttachmentSize(name, (await stat(path)).size);
  const bytes = await readFile(path);
  const imageId = sha256(bytes);
  let known = reader.again?.includes(imageId) ? undefined : knownTranscript(host, chat, imageId);
  const canSee = stateOf(host).isSetUp;
  if (canSee && known?.model === OCR && !known.corrected) known = undefined;
  const urls = known ? [] : await dataUrlsOf(bytes, name);
  const local = known || canSee ? undefined : await readLocally(bytes, name, reader);
  if (local) known = { ...local, imageId, name };
  if (!known) {
    requireAgreement(host, chat, turnId);
    const endpoint = endpointOf(host);
    let { model } = endpoint;
    onProgress({ zh: `${model} 正在转写 ${name}`, en: `${model} is transcribing ${name}` });
    const onWait = (seconds: number) =>
      onProgress({
        zh: `${model} 暂时没有回应，${seconds} 秒后重试`,
        en: `${model} is not answering; trying again in ${seconds} s`,
      });
    const read = await transcribe(endpoint, urls, signal, onWait).catch(async (error) => {
      const isGone = errorCodeOf(error) === 'VISION_NO_SUCH_MODEL';
      const successor = isGone && (await successorOf(model, () => listModels(endpoint)));
      if (!successor) throw error;
      chat.showCard(turnId, 'notice', retiredNotice(model, successor), { tone: 'info' });
      if (host.settings.current.vision.model === model) host.settings.update({ vision: { model: successor } });
      model = successor;
      return transcribe({ ...endpoint, model }, urls, signal, onWait);
    });
    known = { ...read, imageId, name, model, corrected: false };
  }
  const transcript = { ...known, name };
  keepTranscript(host, chat, turnId, transcript, `transcript-${imageId.slice(0, 16)}`);
  return transcript;
}

function warnOfUnreadPictures(turn: ActiveTurn): void {
  const last = turn.chat.turnsBefore(turn.id).at(-1);
  if (!last || last.briefing || !last.attachments.some(({ kind }) => kind === 'image')) return;
  turn.notes.push({
    kind: 'unread-picture',
    label: { zh: '上一张图片没有被读取', en: 'The last picture was not read' },
    text: 'The user just sent a picture that could not be read. You have not seen it. If asked about it, say so; never guess.',
  });
}

async function makeRoomToThink(turn: ActiveTurn): Promise<void> {
  const window = Math.min(turn.plan.context, (await turn.model()).info.window);
  turn.plan.thinking = true;
  turn.plan.maxOutput = Math.max(turn.plan.maxOutput, Math.min(THINKING_ROOM, Math.floor(window * 0.4)));
}

async function addTranscripts(turn: ActiveTurn, transcripts: Transcript[]): Promise<void> {
  const recent = turn.chat.turnsBefore(turn.id).slice(-FOLLOW_UPS);
  if ([...transcripts, ...transcriptsIn(recent)].some(({ isMaths }) => isMaths)) await makeRoomToThink(turn);
  for (const [index, transcript] of transcripts.entries()) {
    const model = await turn.model();
    const share = Math.floor((await turn.room()) / (transcripts.length - index)) - FRAME_TOKENS;
    const text = cutMiddle(transcript.text, Math.max(FRAME_TOKENS, share), (part) => model.countTokens(part));
    turn.notes.push(noteOf({ ...transcript, text }));
    if (text === transcript.text) continue;
    const warning = {
      zh: `${transcript.name} 的转写太长，模型只看到了开头和结尾。可以裁剪后分几次发送。`,
      en: `The transcript of ${transcript.name} is too long, so the model got only its start and end. Crop it and send it in parts.`,
    };
    turn.chat.showCard(turn.id, 'notice', warning, { tone: 'warning' });
  }
}

/** Pictures in, transcripts out. The chat's model is only ever given text. */
export function createVision(
  host: Host,
  { recognisePicture }: { recognisePicture: RecognisePicture },
): Feature & { readImage: ReadImage } {
  const running = new Map<string, ActiveTurn>();
  host.subscribe((event) => event.type === 'chat.purged' && forgetTranscripts(host, event.attachmentIds));
  return {
    slashCommands: [visionCommand(host)],

    async prepare(turn) {
      const { chat, id: turnId, signal } = turn;
      running.set(turnId, turn);
      const attached = turn.attachments.filter(({ kind }) => kind === 'image');
      const pictures = [...new Map(attached.map((picture) => [picture.id, picture])).values()];
      if (!pictures.length) warnOfUnreadPictures(turn);
      const transcripts = unseenCorrections(chat).filter(({ imageId }) => !pictures.some(({ id }) => id === imageId));
      for (const [index, picture] of pictures.entries()) {
        const onProgress = (label: Localized) =>
          pictures.length > 1 ? turn.progress(label, index, pictures.length) : turn.progress(label);
        const path = host.attachments.pathOf(picture);
        transcripts.push(
          await transcriptOf(host, path, picture.name, {
            recognisePicture,
            chat,
            turnId,
            signal,
            onProgress,
            again: turn.options.transcribeAgain,
          }),
        );
      }
      await addTranscripts(turn, transcripts);
    },

    afterTurn({ id }) {
      running.delete(id);
    },

    async readImage(path, { chat, turnId, signal, onOutput }) {
      const onProgress = (label: Localized) => onOutput(`${label[host.language]}\n`);
      try {
        const turn = running.get(turnId);
        const reader = { chat, turnId, signal, onProgress, again: turn?.options.transcribeAgain };
        const transcript = await transcriptOf(host, path, basename(path), { ...reader, recognisePicture });
        if (turn && transcript.isMaths) await makeRoomToThink(turn);
        return framed(transcript);
      } catch (error) {
        if (!(error instanceof KohanaError)) throw error;
        const { zh, en } = error.localized;
        throw new KohanaError(error.code, { zh, en: `${en} Tell the user this; do not guess what the picture shows.` });
      }
    },

    commands: {
      'vision.state': () => stateOf(host),
      'vision.configure'({ baseUrl: typed, model, apiKey }) {
        const baseUrl = baseUrlOf(typed);
        if (apiKey && !/^[!-~]+$/.test(apiKey))
          throw new KohanaError('VISION_BAD_KEY', {
            zh: 'API 密钥里有空格或中文字符。请重新复制一次。',
            en: 'The API key holds a space or a character that no key has. Copy it again.',
          });
        if (apiKey !== undefined) host.secrets.set(secretNameOf(baseUrl), apiKey);
        const agreedTo = host.settings.current.vision.agreedTo === baseUrl ? baseUrl : null;
        host.settings.update({ vision: { baseUrl, model, agreedTo } });
        return stateOf(host);
      },
      'vision.agree'({ baseUrl, agreed }) {
        setAgreement(host, baseUrl, agreed);
        return stateOf(host);
      },
      'vision.models': async () => ({ models: await listModels(endpointOf(host)) }),
      'vision.correct'({ chatId, turnId, cardId, text }) {
        correctTranscript(host, host.chats.get(chatId), turnId, cardId, text);
        return {};
      },
    },

    status() {
      const component = { id: 'vision', name: { zh: '图片', en: 'Pictures' } };
      try {
        const state = stateOf(host);
        return [{ ...component, state: state.isSetUp && state.isAgreed ? 'ok' : 'off', detail: describeState(state) }];
      } catch (error) {
        return [{ ...component, state: 'error', detail: problemOf(error).message }];
      }
    },
  };
}
