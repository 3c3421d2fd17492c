const DONE =
  'saved|written|wrote|created|stored|added|appended|updated|edited|changed|replaced|fixed|corrected|renamed|moved|copied|deleted|removed|organi[sz]ed|sorted|tidied';
const DO =
  'save|write|create|store|add|append|update|edit|change|replace|fix|rename|move|copy|delete|remove|organi[sz]e|call|use|run';
const DO_ZH =
  '保存|存[入到为好进]|写[入进到好]|创建|新建|生成|添加|追加|加[上入到好]|更新|修改|改[好成为名]|替换|修[复正好]|重命名|移[动到入]|复制|删[除掉]|降[低到]|调[整到成为]|整理|完成';

const CLAIM = new RegExp(
  [
    `\\b(?:i|we)(?:'ve| have)?(?: (?:just|now|also|already|successfully))* (?:${DONE})\\b`,
    `\\b(?:has|have|is|are|was|were|it's)(?: (?:now|been|already|successfully))* (?:${DONE})\\b`,
    `(?:^|[.!:\\n]\\s*)(?:all )?(?:done\\b|(?:successfully |file )?(?:${DONE})\\b)`,
    `\\b(?:${DONE}) successfully\\b|\\bhere(?:'s| is) the updated\\b|\\byou can (?:now )?find (?:it|the)\\b`,
    `已经?[^，。！？\\n]{0,24}(?:${DO_ZH})|(?:${DO_ZH})[^，。！？\\n]{0,20}了|(?:${DO_ZH})(?:成功|完毕|完成)|搞定`,
  ].join('|'),
  'i',
);
const DENIAL =
  /\b(?:not|never|nothing|no (?:file|change)s?|unable|cannot|failed|if|once|until)\b|n't\b|没|未(?!来)|无法|不能|失败|如果|拒绝/i;
const ABOUT_SAVING = /\b(?:sav|writ|wrote|file|done[.!]|tool)|\.[a-z]{2,4}\b|存|写|文件|工具/i;
const LEAD_IN = /^(?:sure|certainly|of course|ok|here|好的|当然|这是|以下|下面).{0,100}[:：]\s*$/i;
const OWN_DEED = /\b(?:i|we)\b|^(?:done|saved|created)\b|\bhas been (?:saved|written|created)\b|已/i;
const ANNOUNCEMENT = new RegExp(
  `\\b(?:i(?:'ll| will| am going to|'m going to| need to)|let me|let's)(?: (?:now|first|then))? (?:${DO})\\b|(?:我(?:将|来|会|这就|现在|马上)|现在|接下来|下面|让我|正在)[^。！？\\n]{0,24}(?:${DO_ZH}|调用|使用)`,
  'i',
);
const GIVING_UP =
  /\b(?:sorry|apolog\w+|as an ai|i(?: a|')m (?:unable|not able)|i (?:can ?not|can't|don't have|do not have)|cannot be (?:answered|performed|done)|(?:given|provided|available) (?:tools|functions)|lacks the parameters)\b|抱歉|对不起|我(?:无法|不能|没有办法)/i;

function sentencesOf(text: string): string[] {
  return text
    .replace(/```[\s\S]*?```/g, '')
    .split(/(?<=[。！？\n])|(?<=[.!?])\s/)
    .map((sentence) => sentence.trim().replaceAll('’', "'"));
}

/** A denial counts only up to the verb, in its own clause: "I saved it, tell me if you want more" is a claim. */
function asserts(sentence: string, what: RegExp): boolean {
  if (/[?？]$/.test(sentence)) return false;
  const clauses = sentence.replace(/《[^》]*》|“[^”]*”|「[^」]*」/g, '').split(/[，；;]|,\s/);
  return clauses.some((clause, index) => {
    const match = what.exec(clause);
    const isSupposed = /^(?:if|once)\b|^如果/i.test(clauses[index - 1] ?? '');
    return match && !isSupposed && !DENIAL.test(clause.slice(0, match.index + match[0].length));
  });
}

function isClaim(sentence: string): boolean {
  return asserts(sentence, CLAIM);
}

/** A claim about what the speaker has just done, as against how a file comes to be in general. */
export function isOwnDeed(claim: string): boolean {
  return OWN_DEED.test(claim);
}

/** The sentences in which a reply says that something was saved or changed. */
export function claimsIn(reply: string): string[] {
  return sentencesOf(reply).filter(isClaim);
}

export function announcesStep(reply: string): boolean {
  return sentencesOf(reply).some((sentence) => asserts(sentence, ANNOUNCEMENT));
}

/** It says that it is about to change a file, and not that it would if asked. */
export function promisesChange(reply: string): boolean {
  return (
    announcesStep(reply) &&
    !/\b(?:if|when|once|let me know|use|call|run|write|create)\b|如果|需要|使用|调用/i.test(reply)
  );
}

export function givesUp(reply: string): boolean {
  return reply.trim() === '' || GIVING_UP.test(reply.slice(0, 300).replaceAll('’', "'"));
}

/** A short reply that ends in a question is the model asking what it needs to know. */
export function asksUser(reply: string): boolean {
  return reply.length < 300 && /[?？]\s*$/.test(reply);
}

/** What a reply holds that is worth saving: its code block if that is the point of it, else its text less the talk about saving. */
export function contentOf(reply: string): string {
  const [whole = '', tag = '', block = ''] = /```([^\n]*)\n([\s\S]*?)```/.exec(reply) ?? [];
  const around = reply.replace(whole, '').replace(/^.*[:：]\s*$/gm, '');
  const isCode = /^(?:py|js|javascript|python|sh|bash|csv|json|html)/i.test(tag) && !/^#+ /m.test(around);
  const isOnlyTalk = around.split('\n').every((line) => !line.trim() || ABOUT_SAVING.test(line));
  if (block.trim() && (isCode || isOnlyTalk || around.trim().length < block.length / 2)) return block;
  const lines = reply.trim().split('\n');
  // A diary's "Mon: fixed the gate" is text to keep, so talk must be about a file or about saving.
  const isTalk = (line: string) =>
    !line.trim() ||
    (line.length < 160 &&
      ABOUT_SAVING.test(line) &&
      (sentencesOf(line).some(isClaim) || announcesStep(line) || givesUp(line)));
  while (lines.length > 0 && (isTalk(lines[0] ?? '') || LEAD_IN.test(lines[0] ?? ''))) lines.shift();
  while (lines.length > 0 && isTalk(lines.at(-1) ?? '')) lines.pop();
  return lines.length > 0 ? `${lines.join('\n')}\n` : '';
}
