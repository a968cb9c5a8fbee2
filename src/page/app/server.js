// Requests to the program that serves the page.

/**
 * Throws the program's own message when it refuses.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function request(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @param {string} address
 * @returns {Promise<unknown>}
 */
export async function get(address) {
  return (await request(address)).json();
}

/**
 * @param {string} address
 * @param {BodyInit} [body]
 * @param {AbortSignal} [signal]
 */
export function post(address, body, signal) {
  return request(address, { method: "POST", body, signal });
}

/**
 * One of the program's messages, which start in lower case, as a sentence.
 * @param {string} message
 */
export function sentence(message) {
  return message.replace(/^[a-z]+(?= )/, (word) => word[0].toUpperCase() + word.slice(1));
}
