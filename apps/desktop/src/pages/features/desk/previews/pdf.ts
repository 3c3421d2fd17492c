import { GlobalWorkerOptions, getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import workerAddress from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';

GlobalWorkerOptions.workerSrc = workerAddress;

/** Character maps for Chinese fonts that a PDF only names, and decoders for scans. Each is fetched when it is needed. */
const DATA = import.meta.glob<string>('../../../../../node_modules/pdfjs-dist/{cmaps/*.bcmap,wasm/*.wasm}', {
  eager: true,
  exhaustive: true,
  query: '?url',
  import: 'default',
});

async function dataFile(name: string): Promise<Uint8Array> {
  const address = Object.entries(DATA).find(([path]) => path.endsWith(`/${name}`))?.[1];
  if (!address) throw new Error(`No such PDF resource: ${name}`);
  return new Uint8Array(await (await fetch(address)).arrayBuffer());
}

export function openPdf(url: string) {
  return getDocument({
    url,
    verbosity: 0,
    isEvalSupported: false,
    useWorkerFetch: false,
    CMapReaderFactory: class {
      fetch = async ({ name }: { name: string }) => ({ cMapData: await dataFile(`${name}.bcmap`), isCompressed: true });
    },
    WasmFactory: class {
      fetch = ({ filename }: { filename: string }) => dataFile(filename);
    },
  });
}
