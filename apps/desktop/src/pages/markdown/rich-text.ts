// Markdown as the HTML that Word, WPS and WeChat paste: real tables, and formulas as MathML. A table also goes as cells.
import { isWebAddress, type Node, parseBlocks, shownAddress } from './parse.ts';
import { mathMl } from './typeset.ts';

const LINE_BREAK = /<br\s*\/?>/gi;
const escaped = (text: string) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** A spreadsheet would run these as a formula. */
const looksLikeFormula = (cell: string) => /^[=@]|^[+-](?![\d.,\s%]*$)/.test(cell);
/** It would drop the zeros of `007`, and round an identity number. */
const losesDigits = (cell: string) => /^(0\d+|\d{12,})$/.test(cell);

function textOf({ token, children }: Node): string {
  return children.length > 0 ? children.map(textOf).join('') : token.content.replace(LINE_BREAK, '\n');
}

export function htmlOf(node: Node): string {
  const { token, children } = node;
  const inside = children.map(htmlOf).join('');
  const attribute = (name: string) => String(token.attrGet(name) ?? '');
  switch (token.type) {
    case 'text':
      return token.content.split(LINE_BREAK).map(escaped).join('<br>');
    case 'softbreak':
    case 'hardbreak':
    case 'hr':
      return `<${token.tag}>`;
    case 'code_inline':
      return `<code>${escaped(token.content)}</code>`;
    case 'fence':
    case 'code_block':
      return `<pre>${escaped(token.content)}</pre>`;
    case 'math_inline':
    case 'math_display':
      return mathMl(token.content, token.type === 'math_display') ?? escaped(token.content);
    // Pasting a picture's address would fetch it.
    case 'image':
      return escaped(token.content);
    case 'link_open':
      if (isWebAddress(attribute('href'))) return `<a href="${escaped(attribute('href'))}">${inside}</a>`;
      return `[${inside}](${escaped(shownAddress(attribute('href')))})`;
    case 'table_open':
      return `<table border="1" cellpadding="4" style="border-collapse:collapse">${inside}</table>`;
    case 'th_open':
    case 'td_open': {
      const asText = looksLikeFormula(textOf(node)) || losesDigits(textOf(node)) ? "mso-number-format:'\\@';" : '';
      return `<${token.tag} style="${asText}${attribute('style')}">${inside}</${token.tag}>`;
    }
    case 'ordered_list_open':
      return `<ol start="${Number(attribute('start') || 1)}">${inside}</ol>`;
    default:
      return token.hidden || !token.tag ? inside : `<${token.tag}>${inside}</${token.tag}>`;
  }
}

export function htmlOfMarkdown(markdown: string): string {
  return parseBlocks(markdown)
    .map(({ node }) => htmlOf(node))
    .join('');
}

/** Tab-separated, as a spreadsheet copies them. */
export function cellsOf(table: Node): string {
  const cell = (node: Node) => {
    const text = (looksLikeFormula(textOf(node)) ? "'" : '') + textOf(node);
    return /[\t\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const rows = table.children.flatMap((section) => section.children);
  return rows.map((row) => row.children.map(cell).join('\t')).join('\n');
}
