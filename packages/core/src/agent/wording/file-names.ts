import { foldName } from '../../base/text/fold.ts';

/** A file that a message names. */
export interface NamedFile {
  /** As typed, with its folder if one was given. */
  name: string;
  /** The words that end in the name, any tail of which the user may have meant. */
  phrase: string;
  /** Where it starts and ends in the message. */
  start: number;
  end: number;
  exists: boolean;
  /** False where the start of the name had to be guessed: Chinese has no spaces, and names may have them. */
  certain: boolean;
}

const CODE = 'py|js|mjs|ts|tsx|jsx|sh|bat|ps1|c|h|cpp|java|go|rs|rb|php|sql|r|css|html?';
const DATA = 'md|markdown|txt|csv|tsv|json|jsonl|ya?ml|toml|ini|cfg|conf|xml|log|tex|srt|ics|rtf|bak|tmp';
const BINARY = 'pdf|docx?|xlsx?|pptx?|png|jpe?g|gif|webp|svg|heic|zip|mp[34]|wav|mov';
const EXTENSION = new RegExp(
  `(?<=[\\p{L}\\p{N}_)）》\\]])[.．](?:${DATA}|${BINARY}|${CODE})(?![a-z0-9_]|\\.[a-z])`,
  'giu',
);
const CODE_NAME = new RegExp(`\\.(?:${CODE})$`, 'i');

const LONGEST_NAME = 80;
const MOST_NAMES = 20;
/** What cannot be inside a name that is typed without quotes. */
const BREAK = /[\n\t,;!?"“”‘「」『』`*<>|，。；！？、：]|:(?![\\/])|(?<!\w)'|\.\s/gu;
const OPENING_QUOTE = /["“‘'「『`]$/;
const ARROW = /[-=]>$/;
const CLOSING_QUOTE = /^["”’'」』`]/;
/** After the first of these, all is name: 「保存为 生成式AI笔记.md」, "save it as Trip to Paris.md". */
const NAMING_CUE =
  /文件名就?(?:为|是|叫做?|用)?|(?:命名|取名|起名|改名|更名|保存|另存|存|导出)(?:为|成)|名为|名叫|\b(?:named|called|(?:call|name) it|(?:save|store|export)\b.*? as)\s+(?=\S)/i;
const CHINESE_CUE =
  /(?:保存|存储|导出|输出|复制|拷贝|备份|记录|整理|汇总|合并|追加|添加|[存写放记移改])(?:一份)?(?:为|成|到|进|入|在|至)|叫做?|(?:新建|创建|生成)一?[个份](?:文件)?|^(?:帮我|请)?(?:新建|创建)|(?:工作区|文件夹|目录)(?:[里中下]面?)?的/g;
const ENGLISH_CUE = /\b(?:as|to|into|in|file|create|make|write|save)\s+/gi;
const DETERMINER = /^(?:(?:a|an|the|my|our|your|new|file|text file|document)\s+)+/i;
const FUNCTION_WORD =
  /\b(?:of|from|for|with|and|or|on|at|about|it|this|that|is|me|then|under|inside|use|using|reads?)\b/i;
/** Programs whose names look like files. */
const PRODUCT = /(?<![\w./-])(?:node|vue|react|next|nuxt|three|d3|express|angular|chart|p5)\.js$/i;

export function isCodeName(name: string): boolean {
  return CODE_NAME.test(name);
}

export function lastSegment(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? '';
}

/** Whether a path has the name that the user gave. A longer tail of their own words is as good as code's guess. */
export function isNamedBy(path: string, { name, phrase, certain, exists }: NamedFile): boolean {
  const [given, named] = [foldName(lastSegment(path)), foldName(lastSegment(name))];
  if (given === named) return true;
  return (
    !exists &&
    foldName(phrase).endsWith(given) &&
    given.lastIndexOf('.') > 0 &&
    (!certain || given.length > named.length)
  );
}

function afterLast(pattern: RegExp, text: string): number | undefined {
  const match = [...text.matchAll(pattern)].at(-1);
  return match && match.index + match[0].length;
}

/** The name at the end of a phrase, going by the words that introduce one. */
function guessName(phrase: string): { name: string; certain: boolean } {
  const word = /\S+$/.exec(phrase)?.[0] ?? phrase;
  const naming = NAMING_CUE.exec(phrase);
  const named =
    naming &&
    phrase
      .slice(naming.index + naming[0].length)
      .trim()
      .replace(DETERMINER, '');
  if (named && named.lastIndexOf('.') > 0 && !NAMING_CUE.test(named) && named.split(/\s+/).length <= 6)
    return { name: named, certain: true };
  const cueEnd = afterLast(CHINESE_CUE, phrase.slice(0, phrase.lastIndexOf('.') - 1)) ?? afterLast(ENGLISH_CUE, phrase);
  const cued = cueEnd === undefined ? '' : phrase.slice(cueEnd).trim().replace(DETERMINER, '');
  const isPlausible = cued && cued.split(/\s+/).length <= 4 && !(/\s/.test(cued) && FUNCTION_WORD.test(cued));
  // 「写一首诗存 poem.md」: a cue far from the name, with the rest of the sentence between them.
  const isSentence = /[到为成在把将的叫存]\s*[\w./-]+$/.test(cued) && /\p{sc=Han}/u.test(cued);
  if (isPlausible && !isSentence) return { name: cued, certain: true };
  const latin = /[\w~./\\:-]+$/.exec(word)?.[0] ?? '';
  if (latin === word || /^[a-z]/i.test(latin)) return { name: latin, certain: true };
  return { name: word.replace(/^[(（[]/, ''), certain: word.length < phrase.trim().length };
}

/** Where a name could start in a phrase: anywhere but inside a Latin word. The longest comes first. */
function* suffixesOf(phrase: string): Generator<string> {
  for (let start = 0; start < phrase.lastIndexOf('.'); start++) {
    const isInsideWord = /[\w./\\-]/.test(phrase[start - 1] ?? '') && /[\w./\\-]/.test(phrase[start] ?? '');
    if (!isInsideWord && !/\s/.test(phrase[start] ?? '')) yield phrase.slice(start);
  }
}

export async function fileNamesIn(message: string, exists: (name: string) => Promise<boolean>): Promise<NamedFile[]> {
  const text = message.replaceAll('．', '.');
  const found: NamedFile[] = [];
  let previousEnd = 0;
  for (const match of [...text.matchAll(EXTENSION)].slice(0, MOST_NAMES)) {
    const end = match.index + match[0].length;
    const from = Math.max(previousEnd, end - LONGEST_NAME);
    const phraseStart = from + (afterLast(BREAK, text.slice(from, match.index)) ?? 0);
    const phrase = text.slice(phraseStart, end).replace(/(^|\s)@/g, '$1 ');
    previousEnd = end;
    if (/(?:https?:\/\/|www\.|\w@)\S*$/.test(text.slice(from, end))) continue;
    if (PRODUCT.test(phrase) && !(await exists(PRODUCT.exec(phrase)?.[0] ?? ''))) continue;

    const isQuoted = OPENING_QUOTE.test(text.slice(0, phraseStart)) && CLOSING_QUOTE.test(text.slice(end));
    const isPointedAt = ARROW.test(text.slice(0, phraseStart)) && !FUNCTION_WORD.test(phrase);
    const guess = isQuoted || isPointedAt ? { name: phrase.trim(), certain: true } : guessName(phrase);
    let existing: string | undefined;
    for (const candidate of isQuoted ? [guess.name] : suffixesOf(phrase)) {
      // "Save it as meeting notes.md" is not about an old notes.md.
      if (guess.certain && candidate.length < guess.name.length && /\bas\s|[为成叫]/.test(phrase)) break;
      if (await exists(candidate)) existing = candidate;
      if (existing) break;
    }
    const name = existing ?? guess.name;
    found.push({
      name,
      phrase,
      start: end - name.length,
      end,
      exists: Boolean(existing),
      certain: Boolean(existing) || guess.certain,
    });
  }
  return found;
}
