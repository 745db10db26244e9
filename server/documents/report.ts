import type { Download } from '#shared/contract/files.ts';
import { A4, type Element, type Picture, type Text } from './layout.ts';
import { LINE_SPACING, textBox } from './text.ts';

const MARGIN = 15;
const WIDTH = A4.width - 2 * MARGIN;
const BOTTOM = A4.height - 20;
const BODY = 3.3;
const SMALL = 2.9;
const GUTTER = 3;
const PADDING = 1.1;
const LOGO = { width: 60, height: 18 };
/** A heading needs this much of the page, so that it is not parted from what follows. */
const HEADING_ROOM = 30;

export interface Column {
  title: string;
  /** Millimetres. A table's columns add up to 180. */
  width: number;
  align?: 'right';
}

function heightOf(blocks: readonly Text[][], size: number): number {
  return Math.max(1, ...blocks.map((lines) => lines.length)) * size * LINE_SPACING;
}

/** An A4 document that is written from the top down, and flows over numbered pages. */
export class Report {
  readonly #footer: string;
  readonly #pages: (Element | Picture)[][] = [];
  #page: (Element | Picture)[] = [];
  #y = MARGIN;

  constructor(footer: string) {
    this.#footer = footer;
    this.newPage();
  }

  newPage(): void {
    this.#page = [];
    this.#pages.push(this.#page);
    this.#y = MARGIN;
  }

  heading(text: string, size: number = 8): void {
    if (this.#y + HEADING_ROOM > BOTTOM) this.newPage();
    const lines = textBox([text], { x: MARGIN, y: this.#y, width: WIDTH, size, bold: true });
    this.#page.push(...lines);
    this.#y += heightOf([lines], size) + size;
  }

  /** In the top right corner, beside whatever comes next. */
  barcode(value: string): void {
    this.#page.push({
      kind: 'barcode',
      x: A4.width - MARGIN - 70,
      y: this.#y,
      width: 75,
      height: 13,
      value,
    });
  }

  /** In the top right corner, beside a heading. */
  logo(bytes: Uint8Array): void {
    this.#page.push({
      kind: 'picture',
      x: A4.width - MARGIN - LOGO.width,
      y: this.#y,
      ...LOGO,
      bytes,
    });
  }

  /** Blocks side by side, each a bold title over its lines. */
  columns(blocks: readonly (readonly string[])[]): void {
    const width = WIDTH / blocks.length;
    const drawn = blocks.map(([title = '', ...lines], index) => {
      const box = { x: MARGIN + index * width, y: this.#y, width: width - GUTTER, size: BODY };
      return [
        ...textBox([title], { ...box, bold: true }),
        ...textBox(lines, { ...box, y: box.y + BODY * LINE_SPACING }),
      ];
    });
    this.#page.push(...drawn.flat());
    this.#y += heightOf(drawn, BODY) + 7;
  }

  /** The headings repeat on each page. `boldRows` are indexes into `rows`. */
  table(
    columns: readonly Column[],
    rows: readonly (readonly string[])[],
    { boldRows = [] as number[], small = false } = {},
  ): void {
    const size = small ? SMALL : BODY;
    const addHeadings = (): void => {
      this.#add(
        this.#cells(
          columns,
          columns.map(({ title }) => title),
          size,
          true,
        ),
        size,
        0.35,
      );
    };
    addHeadings();
    for (const [index, row] of rows.entries()) {
      const layOut = (): Text[][] => this.#cells(columns, row, size, boldRows.includes(index));
      let cells = layOut();
      if (this.#y + heightOf(cells, size) > BOTTOM) {
        this.newPage();
        addHeadings();
        cells = layOut();
      }
      this.#add(cells, size, 0.05);
    }
    this.#y += 7;
  }

  async toPdf(name: string): Promise<Download> {
    const { toPdf } = await import('./pdf.ts');
    const box = { x: MARGIN, y: BOTTOM + 7, width: WIDTH, size: SMALL };
    const pages = this.#pages.map((page, index) => [
      ...page,
      ...textBox([this.#footer], { ...box, width: WIDTH - 35 }),
      ...textBox([`Page ${index + 1} of ${this.#pages.length}`], { ...box, align: 'right' }),
    ]);
    return toPdf(name, A4, pages);
  }

  #cells(
    columns: readonly Column[],
    row: readonly string[],
    size: number,
    bold: boolean,
  ): Text[][] {
    let left = MARGIN;
    return columns.map(({ width, align }, index) => {
      const x = align === 'right' ? left + GUTTER : left;
      left += width;
      return textBox([row[index] ?? ''], {
        x,
        y: this.#y + PADDING,
        width: width - GUTTER,
        size,
        bold,
        align,
      });
    });
  }

  #add(cells: Text[][], size: number, ruleThickness: number): void {
    this.#y += heightOf(cells, size) + 2 * PADDING;
    this.#page.push(...cells.flat(), {
      kind: 'rule',
      x: MARGIN,
      y: this.#y,
      width: WIDTH,
      thickness: ruleThickness,
    });
  }
}
