// The engine thinks here, so that the page stays alive.

import load from "../index.js";

const loading = load();

onmessage = async ({ data: request, ports: [port] }) => {
  try {
    port.postMessage(await (await loading).request(request));
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
};
