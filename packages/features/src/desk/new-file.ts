// What a new file on the desk holds. Text under the name of another format would be a file that its program cannot open.
import { asTextName, isBinaryName, KohanaError } from '@kohana/core';

export async function validContent(name: string, text: string): Promise<string | Uint8Array> {
  if (!isBinaryName(name)) return text;
  if (/\.xlsx$/i.test(name) && text === '') {
    const { createWorkbook } = await import('@kohana/documents/sheets');
    return createWorkbook(name, [{ do: 'add_sheet', name: 'Sheet1', rows: [] }]).bytes;
  }
  const instead = asTextName(name) === name ? `${name}.md` : asTextName(name);
  throw new KohanaError('NOT_TEXT', {
    zh: `这里不能新建这种格式的文件。可以改用 ${instead}。`,
    en: `A file of that format cannot be made here. Use ${instead} instead.`,
  });
}
