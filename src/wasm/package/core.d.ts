// What wasm-bindgen makes of `../mod.rs`, for checking `index.js` without a build.

export default function instantiate(source: { module_or_path: BufferSource }): Promise<unknown>;
export function loadNet(variant: string, bytes: Uint8Array): void;
export class Core {
  answer(text: string): string;
}
