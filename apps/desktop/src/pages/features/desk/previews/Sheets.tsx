import type { CellLook, Sheet } from '@kohana/core/protocol';
import { type CSSProperties, useState } from 'react';
import { Button, Empty, formatNumber, t } from '../../../kit/index.ts';
import { useCited } from './cited-place.ts';
import { Scroller } from './Scroller.tsx';

/** A cell is known only by its place. */
const placed = <Item,>(items: Item[]) => items.map((item, place) => ({ item, place }));

/** A workbook's colours are meant for white paper, whatever the window's theme. */
function styleOf({ bold, fill, ink }: CellLook): CSSProperties {
  const colours = (fill || ink) && { background: fill ?? 'white', color: ink ?? 'black' };
  return { ...colours, ...(bold && { fontWeight: 600 }) };
}

/** Whether a quotation is one of the sheet's rows. Numbers are left out, since they are written in many ways. */
function holds({ rows }: Sheet, quote: string | undefined): boolean {
  return rows.some((row) => {
    const words = quote ? row.filter((cell) => cell && typeof cell === 'string') : [];
    return words.length > 0 && words.every((cell) => quote?.includes(String(cell)));
  });
}

export function Sheets({ sheets }: { sheets: Sheet[] }) {
  const [chosen, setChosen] = useState<string>();
  const quote = useCited()?.quote;
  const sheet = sheets.find(({ name }) => name === chosen) ?? sheets.find((one) => holds(one, quote)) ?? sheets[0];
  if (!sheet) return <Empty>{t('这个表格是空的。', 'This workbook is empty.')}</Empty>;
  const [shown, total] = [formatNumber(sheet.rows.length), formatNumber(sheet.totalRows)];
  const isNumeric = sheet.header.map((_, column) => sheet.rows.some((row) => typeof row[column] === 'number'));
  const styles = sheet.looks?.all.map(styleOf);
  const styleAt = (line: number, column: number) => styles?.[sheet.looks?.cells[line]?.[column] ?? -1];
  return (
    <>
      <Scroller key={sheet.name}>
        {sheet.titles.length > 0 && <p className="desk-sheet-titles">{sheet.titles.join('\n')}</p>}
        <table className="desk-sheet">
          <thead>
            <tr>
              {placed(sheet.header).map(({ item, place }) => (
                <th key={place} scope="col" style={styleAt(0, place)} data-numeric={isNumeric[place]}>
                  {item}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {placed(sheet.rows).map((row) => (
              <tr key={row.place}>
                {placed(row.item).map(({ item, place }) => (
                  <td key={place} style={styleAt(row.place + 1, place)} data-numeric={isNumeric[place]}>
                    {item}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <div className="cluster desk-tools">
        {sheets.length > 1 &&
          sheets.map(({ name }) => (
            <Button
              key={name}
              small
              variant={name === sheet.name ? 'plain' : 'quiet'}
              aria-pressed={name === sheet.name}
              onClick={() => setChosen(name)}
            >
              {name}
            </Button>
          ))}
        <span className="grow" />
        <span className="muted small">
          {shown === total
            ? t(`${total} 行`, `Rows: ${total}`)
            : t(`前 ${shown} 行，共 ${total} 行`, `First ${shown} of ${total} rows`)}
        </span>
      </div>
    </>
  );
}
