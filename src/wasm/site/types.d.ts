// For checking the site without a build.

declare const VERSION: string;
declare const SHELL: string[];
declare const NETS: string[];

/** Only workers have it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
