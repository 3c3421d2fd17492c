import { Square, SquareCheck } from 'lucide-react';
import { Children, createElement, memo, type ReactNode, useMemo } from 'react';
import { CopyButton } from '../kit/Button.tsx';
import { t, useLanguage } from '../kit/language.ts';
import { Code } from './Code.tsx';
import { richTable } from './clipboard.ts';
import { Formula } from './Formula.tsx';
import { type LocalImage, LocalImages, Picture } from './Picture.tsx';
import { type Block, isWebAddress, type Node, parseBlocks, shownAddress } from './parse.ts';

const LINE_BREAK = <br />;
const all = (nodes: Node[]) => Children.toArray(nodes.map(draw));

/** Line breaks are the only HTML honoured: a table cell has no other way to hold one. */
function drawText(text: string): ReactNode {
  const parts = text.split(/<br\s*\/?>/i);
  if (parts.length === 1) return text;
  return Children.toArray(parts.flatMap((part) => [LINE_BREAK, part]).slice(1));
}

function drawItem({ token, children }: Node): ReactNode {
  const [paragraph, ...blocks] = children;
  const [first, ...rest] = paragraph?.children[0]?.children ?? [];
  const box = first?.token.type === 'text' && /^\[([ xX])\] /.exec(first.token.content);
  // Questions 2, 5 and 9 keep their numbers. A list that numbers every item 1 is counted.
  if (!box) return <li value={Number(token.info) > 1 ? Number(token.info) : undefined}>{all(children)}</li>;
  const Box = box[1] === ' ' ? Square : SquareCheck;
  return (
    <li className="task">
      <Box role="img" aria-label={box[1] === ' ' ? t('未完成', 'To do') : t('已完成', 'Done')} />
      {first.token.content.slice(4)}
      {all(rest)}
      {all(blocks)}
    </li>
  );
}

/** Tokens become React elements, never HTML, so nothing in the text can become active. */
function draw(node: Node): ReactNode {
  const { token, children } = node;
  const attribute = (name: string) => String(token.attrGet(name) ?? '');
  switch (token.type) {
    case 'text':
      return drawText(token.content);
    case 'inline':
      return all(children);
    case 'softbreak':
    case 'hardbreak':
      return LINE_BREAK;
    case 'hr':
      return <hr />;
    case 'code_inline':
      return <code>{token.content}</code>;
    case 'fence':
    case 'code_block':
      return <Code code={token.content.replace(/\n$/, '')} language={token.info.trim().split(/\s/)[0]} />;
    case 'math_inline':
    case 'math_display':
      return <Formula tex={token.content} display={token.type === 'math_display'} />;
    case 'image':
      return <Picture source={attribute('src')} alt={token.content} />;
    case 'link_open':
      if (!isWebAddress(attribute('href')))
        return (
          <>
            [{all(children)}]({shownAddress(attribute('href'))})
          </>
        );
      return (
        <a href={attribute('href')} title={attribute('href')} target="_blank" rel="noreferrer noopener">
          {all(children)}
        </a>
      );
    case 'table_open':
      return (
        <div className="table-block">
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
          <div className="table-frame" tabIndex={0}>
            <table>{all(children)}</table>
          </div>
          <CopyButton rich={() => richTable(node)} label={t('复制表格', 'Copy table')} />
        </div>
      );
    case 'th_open':
    case 'td_open':
      return createElement(token.tag, { 'data-align': attribute('style').split(':')[1] }, all(children));
    case 'ordered_list_open':
      return <ol start={Number(attribute('start') || 1)}>{all(children)}</ol>;
    case 'list_item_open':
      return drawItem(node);
    default:
      if (token.nesting === 0) return token.content;
      return token.hidden ? all(children) : createElement(token.tag, null, all(children));
  }
}

const BlockView = memo(
  function BlockView({ block }: { block: Block }) {
    useLanguage();
    return draw(block.node);
  },
  (before, after) => before.block.source === after.block.source,
);

/** `localImage` draws an image whose address is a path; without it, such an image shows as its description. */
export function Markdown({ text, localImage }: { text: string; localImage?: LocalImage }) {
  const blocks = useMemo(() => parseBlocks(text), [text]);
  return (
    <LocalImages value={localImage}>
      <div className="markdown">
        {blocks.map((block) => (
          <BlockView key={block.line} block={block} />
        ))}
      </div>
    </LocalImages>
  );
}
