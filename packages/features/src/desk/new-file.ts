// What a new file on the desk holds. Text under the name of another format would be a file that its program cannot open.
import { asWritableName, isBinaryName, KohanaError } from '@kohana/core';
import { contentFor, isCreatable } from '@kohana/documents';

export async function validContent(name: string, text: string): Promise<string | Uint8Array> {
  if (!isBinaryName(name) || isCreatable(name)) return contentFor(name, text);
  if (/\.xlsx$/i.test(name) && text === '') {
    const { createWorkbook } = await import('@kohana/documents/sheets');
    return createWorkbook(name, [{ do: 'add_sheet', name: 'Sheet1', rows: [] }]).bytes;
  }
  const instead = asWritableName(name) === name ? `${name}.md` : asWritableName(name);
  throw new KohanaError('NOT_TEXT', {
    zh: `这里不能新建这种格式的文件。可以改用 ${instead}。`,
    en: `A file of that format cannot be made here. Use ${instead} instead.`,
  });
}
