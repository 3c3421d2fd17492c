// Recognises Chinese and English text with PaddleOCR's models, on ONNX Runtime's WebAssembly build.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PaddleOcrService, type RecognitionResult } from 'paddleocr';
import sharp from 'sharp';
import { FILES } from './job.ts';

/** In pixels. A scrolling screenshot is read in strips, since shrunk as a whole it could not be read. */
const [WIDEST, STRIP, OVERLAP] = [1800, 2600, 150];
const [LEAST_CONFIDENCE, UPRIGHT_CONFIDENCE] = [0.5, 0.85];

/** The model's characters are a text in its metadata: a key, then a length of three bytes, as protobuf writes them. */
function charactersOf(model: Buffer): string[] {
  const start = model.lastIndexOf('\x0a\x09character\x12') + 12;
  const length = [...model.subarray(start, start + 3)].reduce((sum, byte, at) => sum + ((byte & 0x7f) << (7 * at)), 0);
  return [
    ...model
      .toString('utf8', start + 3, start + 3 + length)
      .replace(/\n$/, '')
      .split('\n'),
    ' ',
  ];
}

async function linesIn(ocr: PaddleOcrService, picture: Buffer, angle: number): Promise<RecognitionResult[][]> {
  const { data, info } = await sharp(picture)
    .rotate(angle)
    .resize({ width: WIDEST, withoutEnlargement: true })
    .toColourspace('srgb')
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const lines: RecognitionResult[][] = [];
  for (let top = 0; top === 0 || top + OVERLAP < height; top += STRIP - OVERLAP) {
    const bottom = Math.min(height, top + STRIP);
    const found = await ocr.recognize({
      width,
      height: bottom - top,
      data: data.subarray(top * width * 3, bottom * width * 3),
    });
    // A line in the overlap belongs to the strip whose edge is further from it.
    const [from, to] = [top === 0 ? 0 : OVERLAP / 2, bottom === height ? STRIP : STRIP - OVERLAP / 2];
    const own = found.filter(({ box }) => box.y + box.height / 2 >= from && box.y + box.height / 2 < to);
    lines.push(...ocr.processRecognition(own).lines);
  }
  return lines;
}

/** Text that is on its side is found too, but in upright boxes and out of order. */
function scoreOf(lines: RecognitionResult[][]): number {
  const words = lines.flat();
  const level = words.filter(({ box, text }) => box.width >= box.height || text.length < 2);
  const length = words.reduce((sum, { text }) => sum + Math.max(1, text.length), 0);
  return length ? level.reduce((sum, { text, confidence }) => sum + text.length * confidence, 0) / length : 1;
}

export async function loadPaddle(folder: string): Promise<(picture: Buffer) => Promise<string>> {
  const ort = await import(pathToFileURL(join(folder, FILES.runtime)).href);
  Object.assign(ort.env.wasm, { numThreads: 1, wasmBinary: readFileSync(join(folder, FILES.runtimeCode)) });
  const [detector, recogniser] = [
    readFileSync(join(folder, FILES.detector)),
    readFileSync(join(folder, FILES.recogniser)),
  ];
  const ocr = await PaddleOcrService.createInstance({
    ort,
    modelPreset: 'PP-OCRv6_small',
    detection: { modelBuffer: new Uint8Array(detector).buffer },
    recognition: { modelBuffer: new Uint8Array(recogniser).buffer, charactersDictionary: charactersOf(recogniser) },
  });
  return async (picture) => {
    let best = await linesIn(ocr, picture, 0);
    for (const angle of [90, 270, 180]) {
      if (scoreOf(best) >= UPRIGHT_CONFIDENCE) break;
      const turned = await linesIn(ocr, picture, angle);
      if (turned.length > 0 && scoreOf(turned) > scoreOf(best)) best = turned;
    }
    const textOf = ({ text, confidence }: RecognitionResult) =>
      confidence < LEAST_CONFIDENCE ? '[unreadable]' : text.trim();
    const isLegible = best.flat().some(({ confidence }) => confidence >= LEAST_CONFIDENCE);
    return isLegible ? best.map((line) => line.map(textOf).join('  ')).join('\n') : '';
  };
}
