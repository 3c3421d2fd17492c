import { t } from '../../kit/index.ts';

export function whereItGoes({ baseUrl, model }: { baseUrl: string; model: string }): string {
  return t(
    `图片会发送到 ${baseUrl}，由 ${model} 转写成文字。只发送图片本身：不含拍摄地点等信息，也不含对话内容。`,
    `Pictures are sent to ${baseUrl}, where ${model} turns them into text. Only the picture goes: no location data, and none of the chat.`,
  );
}
