const PATTERNS = [
  /保存|另存|导出|重命名|(存|写|记|放|追加|输出|复制|整理|翻译)(到|入|进|为|成)[^，。\n]{0,24}(文件|文档|目录|\.\w{2,4}\b)|存(下来|起来|一份|\s*\S+\.(md|txt)\b)/,
  /(新建|创建|建一个|生成|删除|删掉|读取|读一下|列出|修改|编辑|移动)[^，。\n]{0,16}(文件|目录|\.(md|txt|docx|csv|json|html)\b)|(运行|执行)[^，。\n]{0,8}(命令|脚本)/,
  /\bsave (it|this|that|them|as|to|the (\w+ )?(result|summary|outline|draft|answer|text|notes?|chapter|list|translation))\b|\band save\b(?! (the|his|her|him))/i,
  /\b(save|write|put|append|add|export|copy|store)\b[^.\n]{0,60}\b(to|into|in|as) (a |the |my )?(new )?(file\b|\S+\.[a-z]{2,4}\b)/i,
  /\b(create|make|write|delete|remove|rename|edit|list|move) (a |the |my |all )?(new )?(files?\b|folder\b|\S+\.(md|txt|docx|csv|json|html)\b)|\brun (the |a |this )?(command|script)\b/i,
];

/** The part of a message that gives the order. In a long one, that is the start or the end: the rest is pasted text. */
export function instructionOf(message: string): string {
  if (message.length <= 300) return message;
  const lines = message.trim().split('\n');
  const ends = [lines[0]?.split(/[:：]/)[0] ?? '', lines.length > 1 ? (lines.at(-1) ?? '') : ''];
  return ends.filter((line) => line.length <= 200).join('\n');
}

/** Whether a message asks for something that takes a tool, such as saving the result, and not only for words. */
export function asksForToolWork(message: string): boolean {
  const instruction = instructionOf(message);
  return PATTERNS.some((pattern) => pattern.test(instruction));
}
