// Masks the user's own passwords and keys, which Kohana has never been told, by how they are written in commands and addresses.

const MASK = '[secret]';
const VALUE = String.raw`(?:"[^"\n]*"|'[^'\n]*'|[^\s"'&@;|]+)`;
const SECRET_WORD =
  '(?:pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|sig(?:nature)?|(?:api|access|app|secret)?key)';

/** What stands before a secret. */
const LEAD_INS = [
  String.raw`(?:(?<![a-z])${SECRET_WORD}|password|secret|token)(?:_\w{1,20})?["']?\s?[=:：]\s?`,
  String.raw`(?:密码|口令|[密秘]钥)["']?\s?[=:：是]\s?`,
  String.raw`(?<!\S)--(?:\w{1,20}-){0,3}${SECRET_WORD} +`,
  `(?:Authorization|Cookie)["']?: ?["']?(?:(?:Basic|Bearer|Token) )?`,
  String.raw`://[^\s:/@]{1,100}:(?=[^\s/@]{1,200}@)`,
  String.raw`\bcurl\b[^\n|;]{0,300}? (?:-u ?|--user[ =])["']?[^\s:]{1,100}:`,
  String.raw`\b(?:(?:mysql\w*|7z[az]?|unrar|rar)\b[^\n|;]{0,300}? -p|(?:sshpass|unzip|zip)\b[^\n|;]{0,300}? -p ?)`,
].map((leadIn) => new RegExp(`(${leadIn})${VALUE}`, 'gi'));
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/gs;

export function maskCredentials(text: string): string {
  return LEAD_INS.reduce((masked, shape) => masked.replace(shape, `$1${MASK}`), text.replace(PRIVATE_KEY, MASK));
}

/** In a command, a long run of letters mixed with digits is a key more often than anything worth keeping. */
export function maskRandomWords(command: string): string {
  return command.replace(/[\w+-]{20,}/g, (word) => {
    const switches = word.match(/[a-z](?=\d)|\d(?=[a-z])/gi)?.length ?? 0;
    return switches >= 4 || /^(AIza|eyJ|LTAI|AKID|glpat-|github_pat_)/.test(word) ? MASK : word;
  });
}
