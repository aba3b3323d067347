// For checking the site without a build.

/** What `scripts/site/pack.js` puts into `../bundle/loading.js`: its texts by language and id, and the files of the first game. */
declare const TEXTS: Record<string, Record<string, string>>;
declare const FILES: string[];

/** Only workers have it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** Only Chromium has it. */
interface WindowEventMap {
  beforeinstallprompt: Event & { prompt(): Promise<unknown> };
}
