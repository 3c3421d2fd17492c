// Opens a file in the program that the system has for it. A model may have written the file, so nothing that runs is opened.
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { KohanaError, openOutside } from '@kohana/core';

const DOCUMENT =
  /\.(?:docx?|xlsx?|pptx?|wps|et|dps|od[tsp]|pages|numbers|key|rtf|pdf|ofd|caj|epub|mobi|txt|md|markdown|[ct]sv|json|log|tex|srt|xmind|png|jpe?g|gif|webp|heic|tiff?|bmp|mp[34]|m4a|wav|flac|mov|mkv|zip|rar|7z)$/i;

export function launch(path: string): Promise<void> {
  if (statSync(path).isFile() && DOCUMENT.test(path)) return openOutside(path);
  throw new KohanaError('NOT_A_DOCUMENT', {
    zh: `${basename(path)} 不是文档、图片或音视频，打开它可能会运行程序。请到它所在的文件夹里自己打开。`,
    en: `${basename(path)} is not a document, a picture or a recording, and opening it might run it. Open it yourself from its folder.`,
  });
}
