// `scripts/build-wasm` writes `nets.js`: where each variant's net is.

declare const nets: Record<string, URL>;
export default nets;
