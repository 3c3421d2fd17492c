// Chooses, for each character, a font on this computer that has it. A PDF embeds just the characters that it uses.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { create, type Font } from 'fontkit';

type Face = [path: string, nameInCollection?: string];

const MAC = '/System/Library/Fonts';
const windows = (file: string) => join(process.env.WINDIR ?? 'C:\\Windows', 'Fonts', file);

function matched(pattern: string): Face {
  try {
    const [path = '', name] = execFileSync('fc-match', ['-f', '%{file}\n%{postscriptname}', pattern])
      .toString()
      .split('\n');
    return [path, name];
  } catch {
    return [''];
  }
}

/** The face for Latin letters comes first, then those for Chinese, then those for symbols. */
function facesHere(): Face[] {
  if (process.platform === 'darwin')
    return [
      [`${MAC}/Supplemental/Times New Roman.ttf`],
      [`${MAC}/Supplemental/Songti.ttc`, 'STSongti-SC-Regular'],
      [`${MAC}/Hiragino Sans GB.ttc`, 'HiraginoSansGB-W3'],
      [`${MAC}/Supplemental/Arial Unicode.ttf`],
      [`${MAC}/Apple Symbols.ttf`],
    ];
  if (process.platform === 'win32')
    return [
      [windows('times.ttf')],
      [windows('simsun.ttc'), 'SimSun'],
      [windows('msyh.ttc'), 'MicrosoftYaHei'],
      [windows('seguisym.ttf')],
      [windows('malgun.ttf')],
    ];
  return ['Times New Roman', 'serif:lang=zh-cn', 'DejaVu Sans'].map(matched);
}

export class Fonts {
  /** Characters that no font here has. */
  readonly missing = new Set<string>();
  private readonly faces = facesHere();
  private readonly opened = new Map<Face, Font | undefined>();
  private readonly chosen = new Map<string, Font | undefined>();

  /** In Chinese text, quotation marks, dashes and ellipses are the wide ones. */
  constructor(private readonly isChinese: boolean) {}

  for(character: string): Font | undefined {
    if (!this.chosen.has(character)) {
      const faces =
        this.isChinese && /[“”‘’—…·]/.test(character) ? [...this.faces.slice(1), ...this.faces] : this.faces;
      const face = faces.find((one) => this.open(one)?.hasGlyphForCodePoint(character.codePointAt(0) ?? 0));
      this.chosen.set(character, face && this.open(face));
      if (!face) this.missing.add(character);
    }
    return this.chosen.get(character);
  }

  private open(face: Face): Font | undefined {
    if (!this.opened.has(face)) {
      const [path, name] = face;
      const file = /\.(tt[fc]|ot[fc])$/i.test(path) && existsSync(path) ? create(readFileSync(path)) : undefined;
      this.opened.set(face, file && 'fonts' in file ? (file.getFont(name ?? '') ?? file.fonts[0]) : file);
    }
    return this.opened.get(face);
  }
}
