// An xlsx that can be read and changed. Only the parts that a change reaches are written again.
import { KohanaError } from '@kohana/core';
import type { DocumentFile } from '../document-file.ts';
import { compoundWith } from '../document-file.ts';
import type { Chart, EditableBook } from '../editable-book.ts';
import { followingFormula, type Move } from '../formulas/move.ts';
import { Parts, RELATIONSHIPS } from '../ooxml/parts.ts';
import { escapeXml, type XmlNode } from '../ooxml/xml.ts';
import { checkSize, damaged, LIMITS, locked, tooLarge } from '../refusals.ts';
import { areaOf } from '../tables/addresses.ts';
import { type CellStyle, DAYS_FROM_1900_TO_1904, formulasOf, type Sheet } from '../tables/workbook.ts';
import { readSharedStrings } from './cells.ts';
import { addChart, freePart, refreshChart } from './charts.ts';
import { followOnSheet, setContent } from './follow.ts';
import {
  checkPivotHeader,
  followPivotPlaces,
  followPivotSource,
  followTable,
  nameTableColumn,
  withoutNames,
} from './ranges.ts';
import { elementLike, Styles, setPlain } from './styles.ts';
import { Worksheet } from './worksheet.ts';

const WORKBOOK = 'xl/workbook.xml';
const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const BEFORE_CALCULATION = /^(sheets|functionGroups|externalReferences|definedNames)$/;
const isOn = (flag: string | undefined) => flag === '1' || flag === 'true';

class XlsxBook implements EditableBook {
  readonly isPlainText = false;
  readonly usualMark = '.';
  readonly sheets: Sheet[] = [];
  readonly styles: CellStyle[];
  readonly dayShift: number;
  private readonly worksheets = new Map<Sheet, Worksheet>();
  private readonly tables: { sheet: string; table: XmlNode }[] = [];
  private readonly names: XmlNode[];
  private readonly looks: Styles;
  /** Sheets whose cells are as they were, but whose rules refer to cells that moved. */
  private readonly reframed = new Set<Sheet>();

  constructor(
    private readonly parts: Parts,
    private readonly workbook: XmlNode,
  ) {
    const { name } = parts.file;
    const size = parts.names(/^xl\/(worksheets\/|sharedStrings)/i).reduce((sum, part) => sum + parts.size(part), 0);
    checkSize(name, size, LIMITS.unpackedBytes, { unpacked: true });
    this.looks = new Styles(parts.xml(parts.target(WORKBOOK, 'styles')), parts.xml(parts.target(WORKBOOK, 'theme')));
    this.styles = this.looks.all;
    this.dayShift = isOn(workbook.child('workbookPr')?.attributes.date1904) ? DAYS_FROM_1900_TO_1904 : 0;
    this.names = workbook.find('definedName');
    const strings = readSharedStrings(parts.text(parts.target(WORKBOOK, 'sharedStrings') ?? ''));
    let cells = 0;
    for (const entry of workbook.find('sheet')) {
      const worksheet = this.adopt(
        parts.target(WORKBOOK, entry.reference()) ?? '',
        entry.attributes.name ?? '',
        strings,
      );
      worksheet.sheet.hidden = /hidden/i.test(entry.attributes.state ?? '');
      cells += worksheet.cellCount;
      if (cells > LIMITS.cells) throw tooLarge(name, { zh: `${LIMITS.cells} 个单元格`, en: `${LIMITS.cells} cells` });
    }
  }

  withoutNames(formula: string, row: number): string {
    return withoutNames(formula, row, this.names, this.tables);
  }

  restyle(base: number, change: Partial<CellStyle>): number {
    return this.looks.restyle(base, change);
  }

  checkUnlocked(sheet: Sheet): void {
    if (!isOn(this.worksheetOf(sheet).frame.child('sheetProtection')?.attributes.sheet)) return;
    throw new KohanaError('TABLE_CHANGE', {
      zh: `工作表「${sheet.name}」受保护，没有改动。请先在 Excel 或 WPS 里撤销保护。`,
      en: `The sheet ${sheet.name} is protected, so nothing was changed. It has to be unprotected in Excel or WPS first.`,
    });
  }

  follow(sheet: Sheet, move: Move): void {
    const worksheet = this.worksheetOf(sheet);
    const isMoved = (name?: string) => name?.toLowerCase() === sheet.name.toLowerCase();
    const followIn = (node: XmlNode, zh: string, en: string) =>
      setContent(node, followingFormula(node.text, move, { isMoved, owner: () => ({ zh, en }) }).formula);
    for (const { source, area } of this.pivotSources(sheet)) followPivotSource(source, area, move);
    followPivotPlaces(worksheet, move);
    for (const table of worksheet.related('table')) followTable(table, move, sheet.name, this.isUsed);
    followOnSheet(worksheet, this.parts, move);
    // A print area or a filter's range is a place on the page, which a sort does not move.
    for (const node of this.names)
      if (!(move.reorders && node.attributes.name?.startsWith('_xlnm')))
        followIn(node, `名称「${node.attributes.name}」`, `the name "${node.attributes.name}"`);
    for (const node of this.charts().flatMap((chart) => chart.find('f')))
      followIn(node, `图表（${node.text}）`, `the chart of ${node.text}`);
    for (const { frame, sheet: other } of this.worksheets.values()) {
      if (other === sheet) continue;
      for (const node of frame.find('formula', 'formula1', 'formula2', 'f'))
        followIn(node.child('f') ?? node, `「${other.name}」里的规则`, `a rule on the sheet ${other.name}`);
      if (frame.source === undefined) this.reframed.add(other);
    }
  }

  nameColumn(sheet: Sheet, row: number, column: number, name: string): void {
    for (const { area } of this.pivotSources(sheet)) checkPivotHeader(area, row, column);
    for (const table of this.worksheetOf(sheet).related('table'))
      nameTableColumn(table, row, column, name, this.isUsed);
  }

  widen(sheet: Sheet, column: number, width: number): void {
    this.worksheetOf(sheet).widen(column, width);
  }

  addSheet(name: string): Sheet {
    const part = freePart(this.parts, 'xl/worksheets/sheet');
    const xml = `<worksheet ${MAIN}><dimension ref="A1"/><sheetData/></worksheet>`;
    this.parts.add(part, `${TYPE}.worksheet+xml`, Buffer.from(xml));
    const id = Math.max(0, ...this.workbook.find('sheet').map(({ attributes }) => Number(attributes.sheetId))) + 1;
    const link = `xmlns:r="${RELATIONSHIPS}" r:id="${this.parts.relate(WORKBOOK, 'worksheet', part)}"`;
    this.workbook
      .child('sheets')
      ?.append([elementLike(this.workbook, `<sheet name="${escapeXml(name)}" sheetId="${id}" ${link}/>`)]);
    return this.adopt(part, name, []).sheet;
  }

  addChart(sheet: Sheet, chart: Chart): void {
    addChart(this.worksheetOf(sheet), this.parts, chart);
  }

  save(changed: Set<Sheet>): Buffer {
    const { parts, workbook } = this;
    for (const sheet of new Set([...changed, ...this.reframed])) this.worksheetOf(sheet).save();
    for (const chart of this.charts()) refreshChart(chart, this, changed);
    for (const sheet of changed) for (const { cache } of this.pivotSources(sheet)) setPlain(cache, 'refreshOnLoad', 1);
    // It lists formulas by address. Excel makes it again, but takes a wrong one for damage.
    parts.remove(WORKBOOK, 'calcChain');
    if ([...changed].some((sheet) => [...formulasOf(sheet)].some(({ cell }) => cell.value === undefined))) {
      const settings = workbook.child('calcPr') ?? elementLike(workbook, '<calcPr/>');
      if (!settings.parent)
        workbook.children.findLast(({ name }) => BEFORE_CALCULATION.test(name))?.addAfter([settings]);
      setPlain(settings, 'fullCalcOnLoad', 1);
    }
    return parts.save();
  }

  private readonly isUsed = (text: string) =>
    this.sheets.some((sheet) => [...formulasOf(sheet)].some(({ formula }) => formula.includes(`[${text}`)));

  private adopt(part: string, name: string, strings: string[]): Worksheet {
    const worksheet = new Worksheet(this.parts, part, name, strings);
    this.sheets.push(worksheet.sheet);
    this.worksheets.set(worksheet.sheet, worksheet);
    for (const table of worksheet.related('table')) this.tables.push({ sheet: name, table });
    return worksheet;
  }

  private worksheetOf(sheet: Sheet): Worksheet {
    const worksheet = this.worksheets.get(sheet);
    if (!worksheet) throw new Error(`${sheet.name} is not a sheet of this workbook.`);
    return worksheet;
  }

  private charts(): XmlNode[] {
    return this.parts.names(/^xl\/charts\/chart[^/]*\.xml$/).flatMap((part) => this.parts.xml(part) ?? []);
  }

  private pivotSources(sheet: Sheet) {
    return this.parts.names(/pivotCacheDefinition\d*\.xml$/).flatMap((part) => {
      const cache = this.parts.xml(part);
      const source = cache?.child('cacheSource', 'worksheetSource');
      const { ref, sheet: name, name: tableName } = source?.attributes ?? {};
      const table = this.tables.find((one) => one.table.attributes.displayName === tableName);
      if (!cache || !source || (name ?? table?.sheet) !== sheet.name) return [];
      return [{ cache, source, area: areaOf(ref ?? table?.table.attributes.ref ?? 'A1') }];
    });
  }
}

export function openXlsx(file: DocumentFile): EditableBook {
  if (compoundWith('EncryptedPackage')(file)) throw locked(file.name);
  try {
    const parts = new Parts(file);
    const workbook = parts.xml(WORKBOOK);
    if (!workbook) throw damaged(file.name);
    return new XlsxBook(parts, workbook);
  } catch (error) {
    throw error instanceof KohanaError ? error : damaged(file.name, error);
  }
}

/** It has no sheet yet. */
export function emptyXlsx(name: string): EditableBook {
  const parts = Parts.empty(name);
  const look = 'numFmtId="0" fontId="0" fillId="0" borderId="0"';
  const fills = '<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>';
  const styles = `<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2">${fills}</fills><borders count="1"><border/></borders><cellStyleXfs count="1"><xf ${look}/></cellStyleXfs><cellXfs count="1"><xf ${look} xfId="0"/></cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>`;
  parts.add(WORKBOOK, `${TYPE}.sheet.main+xml`, `<workbook ${MAIN}><sheets/></workbook>`);
  parts.add('xl/styles.xml', `${TYPE}.styles+xml`, `<styleSheet ${MAIN}>${styles}</styleSheet>`);
  parts.relate('', 'officeDocument', WORKBOOK);
  parts.relate(WORKBOOK, 'styles', 'xl/styles.xml');
  return openXlsx({ name, bytes: parts.save() });
}
