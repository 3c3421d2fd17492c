// Asks for the user's agreement before any picture is uploaded, and offers `/vision`.

import {
  type Chat,
  cards,
  type Host,
  isLoopback,
  KohanaError,
  type Localized,
  type SlashCommand,
  type VisionState,
} from '@kohana/core';
import { setAgreement, stateOf } from './endpoint.ts';

const HOW_TO_SET_UP: Localized = {
  zh: '请在 Kohana 窗口的“设置 → 图片”里填入 Kimi 的 API 密钥，或任何兼容 OpenAI 的视觉模型（本机的也行）。在终端里可以设置 KOHANA_VISION_BASE_URL、KOHANA_VISION_MODEL 和 KOHANA_VISION_API_KEY。',
  en: "In Kohana's window, open Settings → Pictures and enter a Kimi API key, or any OpenAI-compatible vision model (a local one too). In a terminal, set KOHANA_VISION_BASE_URL, KOHANA_VISION_MODEL and KOHANA_VISION_API_KEY.",
};

function question({ baseUrl, model }: VisionState): Localized {
  const isLocal = isLoopback(baseUrl);
  return {
    zh: `要读这张图，需要把它${isLocal ? '交给这台电脑上的' : '上传到'} ${baseUrl}（${model}）转写成文字。只发送图片，不含拍摄地点等信息，也不含对话内容。同意今后都这样做，请回复：/识图 同意`,
    en: `To read a picture, Kohana ${isLocal ? 'hands it to a program on this computer,' : 'uploads it to'} ${baseUrl} (${model}), which turns it into text. Only the picture goes: no location data and none of the chat. To agree, for later pictures too, reply: /vision agree`,
  };
}

/** Lets a picture go only to an address that the user agreed to. Otherwise it shows why not, and throws. */
export function requireAgreement(host: Host, chat: Chat, turnId: string): void {
  const state = stateOf(host);
  if (state.isSetUp && state.isAgreed) return;
  const needs = state.isSetUp ? 'agreement' : 'setup';
  const text = state.isSetUp ? question(state) : HOW_TO_SET_UP;
  chat.showCard(turnId, 'pictureHeld', text, { needs, baseUrl: state.baseUrl, model: state.model }, 'picture-held');
  if (state.isSetUp)
    throw new KohanaError('VISION_NOT_AGREED', {
      zh: '图片还没有发出，也没有被读取：需要你先同意（/识图 同意）。',
      en: 'The picture was neither sent nor read: that needs your agreement first (/vision agree).',
    });
  throw new KohanaError('VISION_NOT_SET_UP', {
    zh: '还没有设置视觉模型，所以没有读这张图片。请到“设置 → 图片”里设置。',
    en: 'No vision model is set up, so the picture was not read. Set one up in Settings → Pictures.',
  });
}

function lastHeld(turns: Chat['turns']) {
  for (const turn of turns.toReversed()) {
    const card = turn.steps.find((step) => step.type === 'card' && step.kind === 'pictureHeld');
    if (card?.type === 'card') return { turn, ...cards.pictureHeld.parse(card.data) };
  }
  return undefined;
}

export function describeState(state: VisionState): Localized {
  const { baseUrl, model } = state;
  if (!state.isSetUp)
    return { zh: `还没有设置视觉模型。${HOW_TO_SET_UP.zh}`, en: `No vision model is set up. ${HOW_TO_SET_UP.en}` };
  if (!state.isAgreed) return question(state);
  return {
    zh: `图片会发到 ${baseUrl}（${model}）转写。`,
    en: `Pictures go to ${baseUrl} (${model}) to be transcribed.`,
  };
}

/** Agreement in words, for the terminal, WeChat and Feishu. It then takes up the message that was held. */
export function visionCommand(host: Host): SlashCommand {
  const usage = { zh: '/识图 [同意|撤回]', en: '/vision [agree|revoke]' };
  return {
    names: ['vision', '识图'],
    usage,
    about: { zh: '查看图片会发到哪里，同意或撤回', en: 'See where pictures go, and agree or take it back' },
    run(turn, argument) {
      const word = argument.trim().toLowerCase();
      const say = (text: Localized) => void turn.reply(text[turn.language], 'code');
      if (/^(revoke|off|撤回|不同意|关闭)$/.test(word)) {
        setAgreement(host, '', false);
        if (stateOf(host).fromEnvironment)
          return say({
            zh: '图片仍会发出：请去掉 KOHANA_VISION_* 环境变量。',
            en: 'Pictures will still be sent until the KOHANA_VISION_* variables are unset.',
          });
        return say({
          zh: '已撤回。下次发图片前会再问你。',
          en: 'Taken back. You will be asked before the next picture is sent.',
        });
      }
      if (!/^(agree|同意|status|状态|)$/.test(word)) return say({ zh: `用法：${usage.zh}`, en: `Usage: ${usage.en}` });
      const state = stateOf(host);
      const agrees = /agree|同意/.test(word);
      const held = lastHeld(turn.chat.turns);
      // Nobody agrees to an address that this chat has not been shown.
      const wasShown = held?.needs === 'agreement' && held.baseUrl === state.baseUrl;
      if (state.isSetUp && !state.isAgreed && !(wasShown && agrees)) {
        turn.chat.showCard(turn.id, 'pictureHeld', question(state), {
          needs: 'agreement',
          baseUrl: state.baseUrl,
          model: state.model,
        });
        return undefined;
      }
      if (!state.isSetUp || !held || !agrees) return say(describeState(state));
      if (!state.isAgreed) setAgreement(host, held.baseUrl, true);
      const { turns } = turn.chat;
      const waiting = lastHeld(turns.filter(({ attachments, briefing }) => attachments.length || briefing))?.turn;
      if (!waiting || turns.slice(turns.indexOf(waiting) + 1).some(({ briefing }) => briefing))
        return say(describeState(stateOf(host)));
      // Held in a call to `read`: the model already has all that came with the message.
      if (waiting.briefing) return { forward: waiting.briefing.text };
      const text = waiting.text.replace(/^\s*[/／](vision|识图).*/is, '');
      return { resend: { text, attachments: [...waiting.attachments, ...turn.attachments] } };
    },
  };
}
