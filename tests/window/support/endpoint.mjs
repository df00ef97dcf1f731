// An OpenAI-compatible server on loopback that records each request and says what it is told to.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export class Endpoint {
  /** The `messages` of each request, in order. */
  requests = [];
  /**
   * Given a request's last message. Gives the answer, a status code to fail with, or an async
   * iterable of the answer's chunks.
   */
  reply = () => 'Noted.';
  /** It stands in for the hub of models too, and has none. It says so once this has resolved. */
  downloads;
  #server = createServer((request, response) => this.#serve(request, response));

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}/v1`;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  /** All the text of the latest request. */
  get last() {
    return this.requests
      .at(-1)
      .map(({ content }) => content)
      .join('\n');
  }

  async #serve(request, response) {
    const send = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    if (request.url === '/v1/models')
      return send(200, { data: [{ id: 'loopback', max_model_len: 32768 }] });
    if (request.url.includes('/resolve/')) await this.downloads;
    if (request.url !== '/v1/chat/completions') return send(404, {});

    const { messages, reasoning_effort } = await json(request);
    this.effort = reasoning_effort;
    this.requests.push(messages);
    const reply = await this.reply(messages.at(-1).content, messages);
    if (typeof reply === 'number')
      return send(reply, { error: { message: 'Refused by the test.' } });

    const event = (choice) => response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for await (const content of typeof reply === 'string' ? [reply] : reply)
      event({ delta: { content } });
    event({ delta: {}, finish_reason: 'stop' });
    response.end('data: [DONE]\n\n');
  }
}

/** A reply that sends `first`, and then `rest` only once it is released. */
export function held(first, rest) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  async function* reply() {
    yield first;
    await released;
    yield rest;
  }
  return { reply, release };
}
