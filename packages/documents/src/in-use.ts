// Refuses to change a file that Word, WPS or LibreOffice has open: it would save its own copy over the change.
import { open, readdir } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { errorCodeOf, KohanaError } from '@kohana/core';

/** Also throws where the file is read-only, since replacing it by rename would get past that mark. */
export async function refuseIfInUse(path: string): Promise<void> {
  const name = basename(path);
  // Word shortens a longer name by its first one or two characters.
  const locks = [`~$${name}`, `~$${name.slice(1)}`, `~$${name.slice(2)}`, `.~${name}`, `.~lock.${name}#`];
  const lock = (await readdir(dirname(path))).find((entry) => locks.includes(entry));
  const isHeld = await open(path, 'r+').then(
    (file) => file.close().then(() => false),
    (error) => errorCodeOf(error) === 'EBUSY' || Promise.reject(error),
  );
  if (!lock && !isHeld) return;
  throw new KohanaError('FILE_IN_USE', {
    zh: `${name} 正在 Word、WPS 或别的软件里打开，没有改动它。请先在那里保存并关闭，再试一次。${lock ? `如果已经关了，请删除残留的 ${lock}。` : ''}`,
    en: `${name} is open in Word, WPS or another program, and was not changed. The user has to save and close it there first.${lock ? ` If it is closed, they can delete the leftover ${lock}.` : ''}`,
  });
}
