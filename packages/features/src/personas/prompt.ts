// Words a persona and the user's name for the system prompt.

import { type Language, type PersonaText, startWithin } from '@kohana/core';

/** In estimated tokens, so that the text is the same for every model. */
const BUDGET = { small: 300, cloud: 4000 };

export function personaPrompt({ name, short, personality }: PersonaText, language: Language, size: 'small' | 'cloud') {
  const whole = size === 'small' ? short || personality : personality || short;
  const fitted = startWithin(whole, BUDGET[size]);
  const opening = language === 'zh' ? `你是 ${name}。` : `You are ${name}. `;
  return { text: (opening + fitted).trim(), cut: fitted.length < whole.length };
}

export function userPrompt(userName: string, language: Language): string {
  const name = userName.replace(/\s+/g, ' ').trim();
  return name && (language === 'zh' ? `用户名叫${name}。` : `The user's name is ${name}.`);
}
