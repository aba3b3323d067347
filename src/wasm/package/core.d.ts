// What wasm-bindgen makes of `../lib.rs`, for checking its users without a build.

export default function instantiate(source: {
  module_or_path: BufferSource | WebAssembly.Module;
}): Promise<unknown>;
export function loadNet(variant: string, bytes: Uint8Array): void;
export function searches(text: string): boolean;
export function answerPage(
  text: string,
  upload: { size: number; slice(start: number, end: number): Uint8Array },
  build: string,
): string;
export class Core {
  answer(text: string): string;
}
