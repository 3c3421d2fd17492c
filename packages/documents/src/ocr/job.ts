// What the engine and the OCR process say to each other.
import { z } from 'zod';

export const FILES = {
  detector: 'PP-OCRv6_det_small.onnx',
  recogniser: 'PP-OCRv6_rec_small.onnx',
  runtime: 'ort.wasm.bundle.min.mjs',
  runtimeCode: 'ort-wasm-simd-threaded.wasm',
};

export const Job = z.object({
  bytes: z.custom<Uint8Array>((value) => value instanceof Uint8Array),
  /** For a PDF. A picture is page 1. */
  pages: z.array(z.number()).optional(),
  /** The folder that holds PaddleOCR's files. Without it, the system's own recogniser is used. */
  models: z.string().optional(),
});
export type Job = z.infer<typeof Job>;

export const Recognised = z.object({ page: z.number(), text: z.string() });
export type Recognised = z.infer<typeof Recognised>;
