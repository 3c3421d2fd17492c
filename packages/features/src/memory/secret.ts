// Keeps keys and passwords out of memory.

import { type Host, KohanaError } from '@kohana/core';

const SECRET_SHAPES = [
  /(?:密码(?!学|管理|本)|口令|[密秘私]钥|验证码|助记词|安全码)[^,。;]{0,8}?(?:[是为:=]|改成|换成|\s*[a-z\d!@#$%^&*]{4})/i,
  /\b(?:pass(?:word|code|phrase)|passwd|pwd|pin(?: code| number)?|cvv|(?:api|secret|private|access|license)[ _-]?key|(?:access|api|auth|bot|github) token|seed phrase|(?:door|security|verification|recovery) code)s?\b(?! manager| policy)(?:(?: (?:for|to|of|on|at) [^,;]{1,40}?)?\s*(?:is\b|are\b|[:=是为])|\s+\S*\d)/i,
  /(?<![a-z])(?:token|secret|key|pin码)\s*(?:[:=是为]|is\b)\s*(?=\S*\d)[\w.~+/=-]{4,}/i,
  /\bis (?:my|the|our) (?:\S+ ){0,2}pass(?:word|code|phrase)\b(?! manager)|[a-z\d]{4}\s*是.{0,10}密码(?!学|管理)/i,
  /-----BEGIN [A-Z ]*PRIVATE KEY/,
];

export function holdsSecret(host: Host, text: string): boolean {
  return looksSecret(text) || host.secrets.mask(text) !== text;
}

/** By wording alone. */
export function looksSecret(text: string): boolean {
  const plain = text.normalize('NFKC');
  return SECRET_SHAPES.some((shape) => shape.test(plain));
}

export function secretRefused(): KohanaError {
  return new KohanaError('SECRET', {
    zh: '这里面像是有密码或密钥，所以没有记下来：记忆是明文保存的，还会发给模型。请把它放进密码管理器。',
    en: 'That seems to hold a password or a key, so it was not stored: memories are plain text and go to the model. Keep it in a password manager.',
  });
}
