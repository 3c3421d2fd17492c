import type { NamedFile } from './file-names.ts';

/** Stands for a file's name while the rest of a message is read. */
export const FILE = '\uE000';

const QUOTED =
  /"[^"\uE000\n]*"|“[^”\uE000]*”|「[^」\uE000]*」|《[^》\uE000]*》|(?<!\w)'[^'\uE000\n]*'(?!\w)|```[\s\S]*?```/g;
const SENTENCE_END = /(?<=[。！？；\n])|(?<=[.!?;])(?<!\b(?:[A-Z]\.[A-Z]|Mrs?|Ms|Dr|St|e\.g|i\.e)\.)\s/;
const CLAUSE_END =
  /[，,。！？；!?;\n]|\.(?:\s|$)|\b(?:and then|and|then|but|so)\b(?=\s+\w)|然后|并且?(?=[把将保存运另写使])/i;

const QUESTION =
  /^\s*(?:how|why|what|which|who|when|where|is|are|was|does|did|do (?:i|you)|have you|has|should|can i|explain)\b|[?？]\s*$|[吗呢][。！]?\s*$|怎么|怎样|如何|为什么|是不是|是什么|什么是|有没有|了没|哪|多久|[能要可]不[能要可]/i;
const POLITE_ORDER =
  /\b(?:can|could|would|will) you(?: please)? (?!tell|explain|say|check|\w+ anything\b)|\b(?:and|then) (?:save|write|put)\b|帮我|请(?!问)|麻烦|(?:^|，)\s*把/i;
/** 「帮我看看放在哪」 is a question, however politely it orders. */
const ASKS_WHERE = /[在到]哪/;
const SUPPOSING = /^\s*(?:if|suppose|what if)\b|\btell me (?:if|whether|how)\b|如果|假如|要是|万一/i;
const NEGATED =
  /\b(?:don't|do not|never|without|no need to|not to)\b.*|(?:不要|不用|不必|不想|不能|不许|无需|先别|(?<![分特区类个级告])别).*/i;

/** What may stand before the verb of an English order. */
const LEAD_IN = new RegExp(
  `^(?:(?:please|pls|ok(?:ay)?|so|now|also|just|actually|first|next|finally|yes|hi|hey|go ahead|let's|kindly|help me(?: to)?|(?:can|could|would|will) you|i(?: want| need|'d like| would like)(?: you to| to(?= (?:save|rename|add|change)))|use (?:the )?\\S+ tool to|in \\W?${FILE}\\W?)\\s+)*`,
  'i',
);

/** The message with its file names and quotations blanked, so that neither is read as an order. */
export function sentenceOf(text: string, files: NamedFile[]): string {
  const blanked = files.reduceRight((rest, { start, end }) => rest.slice(0, start) + FILE + rest.slice(end), text);
  return blanked.replace(/(?<=\w)’(?=\w)/g, "'").replace(QUOTED, '""');
}

export function hasQuestion(sentence: string): boolean {
  return sentence.split(SENTENCE_END).some((part) => QUESTION.test(part) && !POLITE_ORDER.test(part));
}

/**
 * The clauses that tell the agent to do something, each English one starting at its verb. Questions, suppositions and
 * what the user says not to do are left out.
 */
export function ordersIn(sentence: string): string[] {
  return sentence
    .split(SENTENCE_END)
    .filter((part) => !hasQuestion(part) && !SUPPOSING.test(part))
    .flatMap((part) => part.split(CLAUSE_END))
    .map((clause) => clause.replace(NEGATED, '').trim().replace(LEAD_IN, ''))
    .filter((clause) => clause && !ASKS_WHERE.test(clause));
}

const BRINGS_TEXT =
  /^(?![^:：\n]*(?:\bdo\b|做|办))[^:：\n]{0,160}?(?:\b(?:this|these|following|below)\b|下面|以下|这[段封篇句些])[^:：\n]{0,80}[:：](?!\d|[\\/])/i;
const SAVES_AT_END =
  /(?:[,.\n，。]|\band|\bthen)\s*(?:please\s+)?(?:save|保存)[^\n]{0,80}$|["”」]\s*(?:as|to|in|into) [^\n"]{1,60}$/i;

/** A message with the text that it brings along blanked, for an email to translate has orders of its own. Offsets stay. */
export function withoutBroughtText(message: string): string {
  const start = BRINGS_TEXT.exec(message)?.[0].length;
  if (start === undefined) return message;
  const ending = SAVES_AT_END.exec(message.slice(Math.max(start, message.length - 120)))?.[0] ?? '';
  return message.slice(0, start) + '…'.repeat(message.length - start - ending.length) + ending;
}
