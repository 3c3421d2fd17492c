// Makes an EPUB 3 book from chapters of plain paragraphs, with a table of contents.

import { randomUUID } from 'node:crypto';
import { strToU8, zipSync } from 'fflate';
import { escapeXml } from '../ooxml/xml.ts';

export interface PlainBook {
  title: string;
  language: string;
  chapters: { title: string; paragraphs: string[] }[];
}

const XML = '<?xml version="1.0" encoding="UTF-8"?>\n';
const STYLE = 'p { margin: 0.4em 0; text-indent: 2em; }';

function page(title: string, language: string, body: string): string {
  const head = `<head><title>${escapeXml(title)}</title><style>${STYLE}</style></head>`;
  const namespaces = 'xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"';
  return `${XML}<html ${namespaces} xml:lang="${language}">${head}<body>${body}</body></html>`;
}

function packageOf({ title, language, chapters }: PlainBook): string {
  const item = (id: string, more = '') =>
    `<item id="${id}" href="${id}.xhtml" media-type="application/xhtml+xml"${more}/>`;
  return `${XML}<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">urn:uuid:${randomUUID()}</dc:identifier>
<dc:title>${escapeXml(title)}</dc:title><dc:language>${language}</dc:language>
<meta property="dcterms:modified">${new Date().toISOString().slice(0, 19)}Z</meta>
</metadata>
<manifest>${item('nav', ' properties="nav"')}${chapters.map((_, at) => item(`c${at}`)).join('')}</manifest>
<spine>${chapters.map((_, at) => `<itemref idref="c${at}"/>`).join('')}</spine>
</package>`;
}

export function createEpub(book: PlainBook): Uint8Array {
  const { language, chapters } = book;
  const links = chapters.map(({ title }, at) => `<li><a href="c${at}.xhtml">${escapeXml(title)}</a></li>`);
  const files = [
    [
      'META-INF/container.xml',
      `${XML}<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container" version="1.0"><rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles></container>`,
    ],
    ['book/package.opf', packageOf(book)],
    ['book/nav.xhtml', page(book.title, language, `<nav epub:type="toc"><ol>${links.join('')}</ol></nav>`)],
    ...chapters.map(({ title, paragraphs }, at) => {
      const body = `<h1>${escapeXml(title)}</h1>${paragraphs.map((text) => `<p>${escapeXml(text)}</p>`).join('\n')}`;
      return [`book/c${at}.xhtml`, page(title, language, body)];
    }),
  ];
  // Readers know the format by this entry, which must come first and be uncompressed.
  return zipSync({
    mimetype: [strToU8('application/epub+zip'), { level: 0 }],
    ...Object.fromEntries(files.map(([name, text = '']) => [name, strToU8(text)])),
  });
}
